import type { PageData } from '../../src/app/api.ts';
import { sumOf } from '../../src/base/collections.ts';
import { shownBasis, shownShare } from '../../src/metrics/decision.ts';
import type { Language } from '../language/languages.ts';
import { periodOf } from './dates.ts';
import { withoutNames } from './hide-names.ts';
import { documentOf, html, type Markup } from './markup.ts';
import { isolated, quote, wordsOfRoom } from './quotes.ts';
import {
  comparableShare,
  conversationsOf,
  failedCallsOf,
  headlineOf,
  isChecked,
  lastCheckOf,
  leftOutOf,
  methodOf,
  missedGoalsOf,
  nextCheckOf,
  readOf,
  reasonOf,
  sinceOf,
  subjectOf,
  toneOf,
  twinsFindingOf,
} from './sentences.ts';
import { shorterAndShorter, withFewerLines } from './shorten.ts';
import { hasStandIns } from './stand-ins.ts';
import { STYLE } from './style.ts';
import { fixedOf, rightText, titleOf } from './theme-titles.ts';
import { type Words, wordsFor } from './words.ts';

/** The limit is 450, and ways of counting differ a little. */
const MOST_WORDS = 440;
const WORDS_IN_A_COMMENT = 60;
const WORDS_IN_A_LINE = 15;
const FEWEST_WORDS_BEFORE = 4;

/** Space that gives way when the sheet is full. */
const GAP = html`<div class="gap"></div>`;

export interface Page {
  /** A whole document, which needs no other file. */
  source: string;
  notices: string[];
  /** Each use of a word that was only guessed to be a name. The user can put these back. */
  guesses: string[];
}

export function writePage(data: PageData, language: Language = 'en'): Page {
  const say = wordsFor(language);
  const page = withoutNames(data, say);
  const comment = quote(page.comment, WORDS_IN_A_COMMENT);
  const isCrowded =
    page.fixes.length > 2 && [page.gaps.subjects.length, comment, page.conversations].filter(Boolean).length > 1;
  let body = html``;
  for (const { shown, room } of shorterAndShorter(isCrowded ? withFewerLines(page) : page)) {
    body = bodyOf(shown, { say, comment, room, isCrowded });
    if (wordsOfRoom(body.source.replace(/<[^>]*>/g, ' ')) <= MOST_WORDS) break;
  }
  const isCut = comment !== quote(page.comment, 2 * WORDS_IN_A_COMMENT);
  return {
    source: documentOf(language, say('title'), STYLE, body),
    notices: isCut ? [`The page has room for only the first ${WORDS_IN_A_COMMENT} words or so of your comment.`] : [],
    guesses: page.guesses,
  };
}

interface Layout {
  say: Words;
  comment: string;
  /** The most words of a quote. */
  room: number;
  isCrowded: boolean;
}

function bodyOf(page: PageData, layout: Layout): Markup {
  const { say, comment, isCrowded } = layout;
  const [failedCalls, next] = [failedCallsOf(page, say), nextCheckOf(page, say)];
  const fixes = page.fixes.map((fix, place) => fixItem(fix, place + 1, layout));
  const fixed = fixedOf(page.fixed, 2, 5, say);
  const covered = sumOf(page.fixes, ({ count }) => count);
  const cover =
    covered < page.bad && html` <span class="cover faint">${say('fixes.cover', { covered, bad: page.bad })}</span>`;
  const content = html`${header(page, layout)}
<main class="${isCrowded && 'crowded'}">
${GAP}${decision(page, say)}${GAP}
${fixes.length > 0 && html`<h2 class="row">${say('fixes')}${cover}</h2>${fixes}`}
${fixed && html`<p class="fixed line">${fixed}</p>`}${(fixes.length > 0 || fixed) && GAP}
${page.gaps.subjects.length > 0 && html`${gaps(page, layout)}${GAP}`}
<div class="columns">
${page.topics.length > 0 && topics(page, layout)}
<section>
<h2>${say('method')}</h2>
<p>${methodOf(page, say)}</p>
${failedCalls && html`<p>${failedCalls}</p>`}
${page.twins && twins(page.twins, say)}
${next && html`<h2>${say('next')}</h2> <p>${next}</p>`}
</section>
</div>
${comment && html`${GAP}<section class="comment"><h2>${say('comment')}</h2> <p dir="auto">${comment}</p></section>`}
</main>`;
  return html`${content}
<footer>${leftOutOf(page, say)} ${say('footer', { version: page.version })} ${hasStandIns(content.source, say) && say('masked')}</footer>`;
}

function header(page: PageData, { say, room }: Layout): Markup {
  const period = periodOf(page.logTimes, say);
  return html`<header>
<div class="row"><h1>${say('title')}</h1> <p>${say.day(page.checks.today)}</p></div>
<div class="row faint"><p class="subject">${period && html`<strong>${period}</strong> · `}${subjectOf(page, room, say)}</p> <p>${readOf(page, say)}</p></div>
</header>`;
}

function twins(counts: NonNullable<PageData['twins']>, say: Words): Markup {
  const finding = twinsFindingOf(counts, say);
  return html`<p>${say('twins')} ${counts.differ > 0 ? html`<strong>${finding}</strong> ${say('twins.byChance')}` : finding}</p>`;
}

const length = (share: number): string => `${(share * 100).toFixed(1)}%`;

function decision(page: PageData, say: Words): Markup {
  const { goal, passRate } = page.decision;
  const headline = headlineOf(page);
  const [missed, last] = [missedGoalsOf(page, say), comparableShare(page)];
  const [conversations, since] = [conversationsOf(page, say), sinceOf(page, say)];
  const goalMark = (share: number): Markup =>
    share < 0.2
      ? html`<span class="goal low" style="left: ${length(share)}">${say('goalMark', { goal: say.goal(share) })}</span>`
      : html`<span class="goal" style="right: ${length(1 - share)}">${say('goalMark', { goal: say.goal(share) })}</span>`;
  const shown = shownBasis(page.decision);
  const figure =
    passRate &&
    shown !== 'nothing' &&
    html`<p class="figure"><strong>${say.percent(shownShare(page.decision))}</strong> ${say(`figure.${shown}`)}</p>
<div class="meter"><span class="fill" style="width: ${length(passRate.value)}"></span>
${goal !== null && goalMark(goal)}
${last !== null && html`<span class="last" style="left: ${length(last)}"></span>`}</div>
<div class="row notes"><p>${isChecked(page) && say('range', { low: say.percent(passRate.low), high: say.percent(passRate.high) })}</p>
<p>${last !== null && html`<span class="key"></span>`}${lastCheckOf(page, say)}</p></div>
${since && html`<p class="notes since">${since}</p>`}
${conversations && html`<p class="notes">${conversations}</p>`}`;
  return html`<section class="decision ${toneOf(headline)} ${!isChecked(page) && 'unchecked'}">
<div><h2>${say(`headline.${headline}`)}</h2>
<p class="reason">${missed && html`<strong>${missed}</strong> `}${reasonOf(page, say)}</p></div>
${figure}
</section>`;
}

function fixItem(
  { kind, subject, owner, state, count, examples: [example] }: PageData['fixes'][number],
  place: number,
  { say, room, isCrowded }: Layout,
): Markup {
  const { question = '', answer = '', earlier, right, why } = example ?? {};
  const line = Math.min(room, WORDS_IN_A_LINE);
  const entry = (term: string, text: string, style = 'line'): Markup | '' =>
    text && html`<dt>${term}</dt> <dd class="${style}" dir="auto">${quote(text, style === 'line' ? line : room)}</dd>`;
  const before = earlier?.[0]?.text ?? '';
  const hasOwnLine = before !== '' && !isCrowded;
  // A crowded page has no line to spare. A risk question then gives up half of its own, and any other what it leaves free.
  const spare = Math.max(line - wordsOfRoom(question) - 2, kind === 'risk' ? Math.floor(line / 2) : 0);
  const isShared = before !== '' && isCrowded && spare >= FEWEST_WORDS_BEFORE;
  const followUp = say('askedAfter', {
    question: isolated(quote(question, line - (kind === 'risk' ? Math.floor(line / 2) : 0))),
    before: say('quoted', { text: isolated(quote(before, spare)) }),
  });
  const entries = [
    hasOwnLine && entry(say('askedBefore'), before),
    isShared ? html`<dt>${say('asked')}</dt> <dd class="line">${followUp}</dd>` : entry(say('asked'), question),
    entry(say('answered'), answer, 'wrong'),
    // The title has said it already.
    right && right.text !== subject && entry(say(`right.${right.from}`), rightText(right, say), 'right'),
    why && !(hasOwnLine && right) && entry(say('why.judge'), why.text),
  ];
  const facts = [
    say(kind === 'noAnswer' ? 'questions' : 'answers', { count }),
    kind !== 'rest' && say(`fix.${owner}`),
    state === 'back' && say('state.back'),
  ];
  return html`<div class="gap slight"></div>
<section class="fix"><span class="number">${place}</span>
<div class="row"><h3 class="line">${titleOf({ kind, subject }, say, (text) => isolated(quote(text, Math.min(room, 11))), place === 1)}</h3>
<p class="faint">${facts.filter(Boolean).join(' · ')}</p></div>
${entries.some(Boolean) && html`<dl>${entries}</dl>`}</section>`;
}

function gaps({ gaps: { share, subjects } }: PageData, { say, room }: Layout): Markup {
  const lines = subjects.map(
    ({
      name,
      asked,
      example,
    }) => html`<tr><th scope="row"><span class="line" dir="auto">${quote(name, Math.min(room, 5))}</span></th>
<td><span class="line" dir="auto">${quote(example, Math.min(room, 11))}</span></td>
<td class="faint">${say('questions', { count: asked })}</td></tr>`,
  );
  return html`<section class="uncovered"><h2>${say('gaps', { share: say.percent(share) })}</h2> <table>${lines}</table></section>`;
}

function topics(page: PageData, { say, room }: Layout): Markup {
  const { rows, read, basis } = page.decision;
  const largest = Math.max(...page.topics.map((topic) => topic.share));
  const lines = page.topics.map(
    (
      topic,
    ) => html`<tr><th scope="row"><span class="line" dir="auto">${quote(topic.name, Math.min(room, 6)) || say('otherTopics')}</span></th>
<td><span class="share" style="width: ${length((0.55 * topic.share) / largest)}"></span>${say.percent(topic.share)}</td>
<td>${say(topic.known === 0 ? 'notGraded' : 'outOf', topic)}</td></tr>`,
  );
  const restsOnJudge = basis === 'expert' && page.judge.judged > 0 && read < rows - page.unanswered;
  return html`<section><h2>${say('topics')}</h2>
<table class="topics"><thead><tr><th>${say('topic')}</th> <th>${say('shareOfQuestions')}</th> <th>${say(basis === 'judge' ? 'passed' : 'good')}</th></tr></thead>
<tbody>${lines}</tbody></table>
${restsOnJudge && html`<p class="faint small">${say('topicsUnread')}</p>`}</section>`;
}
