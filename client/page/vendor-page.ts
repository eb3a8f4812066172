import { groupBy, sumOf } from '../../src/base/collections.ts';
import { clip, spaced } from '../../src/base/words.ts';
import { readTimestamp } from '../../src/records/format.ts';
import type { Span } from '../marks.ts';
import { periodOf } from './dates.ts';
import { documentOf, html, type Markup } from './markup.ts';
import type { Page } from './page.ts';
import { isolated } from './quotes.ts';
import { sinceOf } from './sentences.ts';
import { hasStandIns } from './stand-ins.ts';
import { VENDOR_STYLE } from './style.ts';
import { fixedOf, rightText, titleOf } from './theme-titles.ts';
import { type ListedRow, type ListForVendor, leftOutOfList } from './vendor-list.ts';
import type { ListedTwin } from './vendor-twins.ts';
import type { Words } from './words.ts';

type ListedTheme = ListForVendor['themes'][number];

const MOST_EXAMPLES = 5;
const LONGEST_QUOTE = 700;
const LONGEST_EARLIER_TURN = 300;
/** A long answer is quoted from this far before its wrong part. */
const LEAD_IN = 200;
const WORDS_IN_A_TITLE = 30;

export function writeVendorPage(list: ListForVendor): Page {
  const { say, themes, now, version } = list;
  const titles = themes.map((theme) => titleOf(theme, say, isolated, themes.length === 1));
  const fixed = fixedOf(list.fixed, list.fixed.length, WORDS_IN_A_TITLE, say);
  const period = periodOf(list.logTimes, say);
  const content = html`<header class="row"><h1>${say('vendor.title')}</h1> <p>${say.date(now)}</p></header>
<main><p class="lead">${period && html`<strong>${period}</strong> · `}${leadOf(list)}</p>
${list.checked > 0 && list.since && html`<p class="lead"><strong>${sinceOf(list, say)}</strong></p>`}
${themes.length > 0 && overview(list, titles)}
${fixed && html`<p class="fixed">${fixed}</p>`}
${themes.map((theme, place) => section(theme, `${place + 1}. ${titles[place]}`, say))}
${list.twins.length > 0 && twinsSection(list.twins, say)}
</main>`;
  const notes = spaced([
    content.source.includes('<mark>') && say('vendor.marked'),
    hasStandIns(content.source, say) && say('masked'),
    say('footer', { version }),
  ]);
  return {
    source: documentOf(say.language, say('vendor.title'), VENDOR_STYLE, html`${content}<footer>${notes}</footer>`),
    notices: leftOutOfList(list),
    guesses: list.guesses,
  };
}

function leadOf({ say, themes, kept, checked, unchecked, made }: ListForVendor): string {
  if (checked === 0) return say('vendor.noneChecked');
  const countIn = (some: readonly { count: number }[]): number => sumOf(some, ({ count }) => count);
  const [theirs, ours, time] = [countIn(themes), countIn(kept), readTimestamp(made ?? '')];
  return spaced([
    say('vendor.checked', { bad: theirs + ours, all: checked }),
    ours > 0 && say('vendor.forYou', { rows: theirs }),
    ...[...groupBy(kept, ({ owner }) => (owner === 'rubric' ? 'rubric' : 'handbook'))].map(([owner, alike]) =>
      say(`vendor.kept.${owner}`, { rows: countIn(alike) }),
    ),
    unchecked > 0 && say('vendor.unchecked', { rows: unchecked }),
    time > 0 && say('vendor.made', { date: say.date(time) }),
  ]);
}

/** "Still there" alone would hide that the old rows were fixed and others broke. */
function stateOf({ state, broke, count }: ListedTheme, say: Words): string {
  if (!state) return '';
  if (state !== 'still' || broke === 0) return say(`state.${state}`);
  return say(broke === count ? 'vendor.allBroke' : 'vendor.someBroke', { broke });
}

function overview({ say, themes, hasTraffic }: ListForVendor, titles: readonly string[]): Markup {
  const hasStates = themes.some(({ state }) => state);
  const lines = themes.map(
    (theme, place) => html`<tr><th scope="row">${place + 1}. ${titles[place]}</th>
<td class="amount">${say.number(theme.count)}</td> <td class="amount">${theme.share > 0 ? say.percent(theme.share) : '–'}</td>
<td>${theme.kind !== 'rest' && say(`vendor.owner.${theme.owner}`)}</td> ${hasStates && html`<td>${stateOf(theme, say)}</td>`}</tr>`,
  );
  return html`<table><thead><tr><th>${say('vendor.cause')}</th> <th class="amount">${say('vendor.count')}</th>
<th class="amount">${say(hasTraffic ? 'vendor.ofTraffic' : 'vendor.ofAll')}</th> <th>${say('vendor.owner')}</th> ${hasStates && html`<th>${say('vendor.state')}</th>`}</tr></thead>
<tbody>${lines}</tbody></table>`;
}

function section({ kind, owner, count, rows }: ListedTheme, title: string, say: Words): Markup {
  const different = [
    ...groupBy(rows, ({ example }) => `${example.earlier?.[0]?.text} ${example.question} ${example.answer}`).values(),
  ];
  const examples = different.flatMap((alike) => alike.slice(0, 1)).slice(0, MOST_EXAMPLES);
  const advice =
    kind === 'noAnswer' ? say(`vendor.advice.${kind}`) : owner === 'search' && say(`vendor.advice.${owner}`);
  const shown = say(examples.length === 0 ? 'vendor.noExample' : 'vendor.shown', {
    examples: examples.length,
    rows: count,
  });
  const inFile = say(rows.length === count ? 'vendor.allInFile' : 'vendor.someInFile', { rows: rows.length });
  const about = spaced([advice, examples.length < count && shown, examples.length < rows.length && inFile]);
  return html`<section><h2>${title}</h2> ${about && html`<p class="about">${about}</p>`}
${examples.map((example) => card(example, say))}</section>`;
}

function card({ example, wrong, markedBy, error, lastGood }: ListedRow, say: Words): Markup {
  const { row, earlier = [], question, answer, right, why } = example;
  const entry = (term: string, text: string, style = ''): Markup | '' =>
    text && html`<dt>${term}</dt> <dd class="${style}" dir="auto">${clip(text, LONGEST_QUOTE)}</dd>`;
  return html`<article><dl>${earlier.map(({ role, text }) => html`${entry(say(role === 'user' ? 'askedBefore' : 'answered'), clip(text, LONGEST_EARLIER_TURN))}`)}${entry(say('asked'), question, 'asked')}
${answer && html`<dt>${say('answered')}</dt> <dd dir="auto">${markedAnswer(answer, wrong)}</dd>`}
${entry(say('vendor.error'), error)}
${entry(say('vendor.lastGood'), lastGood, 'right')}
${right && entry(say(`right.${right.from}`), rightText(right, say), 'right')}
${why && entry(say('vendor.why'), why.text)}</dl>
<p class="origin">${spaced([say('vendor.row', { row }), markedBy && say(`vendor.by.${markedBy}`)])}</p></article>`;
}

function twinsSection(pairs: readonly ListedTwin[][], say: Words): Markup {
  const side = ({ row, question, answer, marks }: ListedTwin): Markup =>
    html`<div><p class="asked" dir="auto">${clip(question, LONGEST_QUOTE)}</p> <p dir="auto">${markedAnswer(answer, marks)}</p>
<p class="origin">${say('vendor.row', { row })}</p></div>`;
  return html`<section><h2>${say('vendor.twins')}</h2> <p class="about">${say('vendor.aboutTwins')}</p>
${pairs.map((pair) => html`<article class="twins">${pair.map(side)}</article>`)}</section>`;
}

function markedAnswer(answer: string, wrong: readonly Span[]): Markup {
  const first = wrong[0] ?? { start: 0, end: 0 };
  const from = first.end > LONGEST_QUOTE ? answer.lastIndexOf(' ', first.start - LEAD_IN) + 1 : 0;
  const to = Math.max(from + LONGEST_QUOTE, first.end);
  let [marked, done] = [html`${from > 0 && '… '}`, from];
  for (const { start, end } of wrong.filter((span) => span.end <= to)) {
    marked = html`${marked}${answer.slice(done, start)}<mark>${answer.slice(start, end)}</mark>`;
    done = end;
  }
  return html`${marked}${clip(answer.slice(done), Math.max(to - done, LEAD_IN))}`;
}
