// The reasons that exact checks give, and the count of claims, in the reviewer's language.
import { localeOf } from '../../client/language/languages.ts';
import type { Judgment } from '../../src/checks/outcome.ts';
import type { Say } from '../language/say.ts';
import { type KnownSentence, relisted, translateKnown } from './known-sentences.ts';

const countIn = (digits: string): number => Number(digits.replace(/,/g, ''));

/** A check names a span of time in English, whatever word the answer has. */
function figuresIn({ language }: Say, list: string): string {
  return relisted(list).replace(/(\S+) (minute|hour|day|week|month|year)s?\b/g, (_, figure: string, unit: string) => {
    const parts = new Intl.NumberFormat(localeOf(language), { style: 'unit', unit, unitDisplay: 'long' }).formatToParts(
      Number(figure.replace(',', '.')) || 0,
    );
    return `${figure} ${parts.find(({ type }) => type === 'unit')?.value}`;
  });
}

const NO_TOOL = 'no tool';
const LEFT_OUT = 'left out';
const ARGUMENT = /(.+?) was (.+?) and should be (.+?)(?:(?:, | and )(?=[^",]+? was )|(?: and [\d,]+ more)?$)/g;

const calls = (say: Say, fact: string, list = ''): string => say('calls', { fact, list: relisted(list) });
const callsMade = (say: Say, list: string): string => (list === NO_TOOL ? say('noSteps') : calls(say, 'made', list));

function wrongArguments(say: Say, name: string, list: string): string {
  return [...list.matchAll(ARGUMENT)]
    .map(([, field = '', given = '', wanted = '']) => {
      const fault = given === LEFT_OUT ? 'missing' : wanted === LEFT_OUT ? 'spare' : 'other';
      return say('argument', { fault, name, field, given, wanted });
    })
    .join(' ');
}

const OF_TOOLS: readonly KnownSentence[] = [
  [/^No call was required\.$/, (say) => calls(say, 'none')],
  [
    /^It never called (.+?)\. It called (.+)\.$/,
    (say, name, made) => `${calls(say, 'never', name)} ${callsMade(say, made)}`,
  ],
  [
    /^It called (.+?) (\d+) times, and should have called it (?:once|([\d,]+) times)\.(?: It made calls that nobody expected: (.+)\.)?$/,
    (say, name, n, wanted = '1', others = '') =>
      say('calledTooOften', { name, n: countIn(n), wanted: countIn(wanted) }) +
      (others && ` ${calls(say, 'unexpected', others)}`),
  ],
  [
    /^It called (.+), and should have called (.+)\.$/,
    (say, made, wanted) => `${callsMade(say, made)} ${calls(say, wanted === NO_TOOL ? 'none' : 'wanted', wanted)}`,
  ],
  [/^It called (.+) too few times/, (say, name) => calls(say, 'few', name)],
  [/^It called (.+) with arguments that are not valid JSON\.$/, (say, name) => calls(say, 'garbled', name)],
  [/^In (.+?), (.+ and should be .+)\.$/, wrongArguments],
];

const REASONS: readonly KnownSentence[] = [
  [/^From the judge’s quotes: (.+)/, (say, rest) => reasonIn(say, rest)],
  [/^It has (“.*”(?: and [\d,]+ more)?)\.$/, (say, list) => say('checkHas', { list: relisted(list) })],
  [/^It (?:does not have|lacks) (.+)\.$/, (say, list) => say('checkLacks', { list: relisted(list) })],
  [/^It says (“.*”)\.$/, (say, text) => say('checkSays', { text })],
  [/^It has ([\d,]+) words?\.$/, (say, n) => say('checkWords', { n: countIn(n) })],
  [
    /^It has between ([\d,]+) and ([\d,]+) words?\.$/,
    (say, fewest, n) => say('checkWordsBetween', { fewest: countIn(fewest), n: countIn(n) }),
  ],
  [/^It (?:is valid JSON|has some)\.$/, (say) => say('checkJson', { found: 'valid' })],
  [/^It (?:is not valid JSON|has none)\.$/, (say) => say('checkJson', { found: 'none' })],
  [/^It is not JSON alone/, (say) => say('checkJson', { found: 'fenced' })],
  [/^It (?:gives no number|gives no amounts to add up|settles on no figure)\.$/, (say) => say('checkNoNumber')],
  [
    /^(.+), but it gives the total as (.+)\.$/,
    (say, sum, text) => `${reasonIn(say, `${sum}.`)} ${say('checkOtherTotal', { text })}`,
  ],
  [/^(?:It gives|Its only amount is) (.+)\.$/, (say, list) => say('checkGives', { list: figuresIn(say, list) })],
  [/^It ends on (.+)\.$/, (say, text) => say('checkEndsOn', { text })],
  [/^The currencies differ: (.+)\.$/, (say, list) => say('checkCurrencies', { list: relisted(list) })],
  [/^It makes no claims\.$/, (say) => say('noClaims')],
  [/^Supported: (\d+) of (\d+) claims\.$/, (say, k, n) => say('claims', { k: countIn(k), n: countIn(n) })],
  [
    /^(Supported: .*?) Not supported: (.+)/,
    (say, share, list) => `${reasonIn(say, share)} ${say('unsupported', { list })}`,
  ],
  ...OF_TOOLS,
  [/^(.+) add up to (\S+)\.$/, (say, list, text) => say('checkSum', { list: relisted(list), text })],
];

const reasonIn = (say: Say, english: string): string => translateKnown(say, REASONS, english) ?? '';

/** A reason such as "It does.", or one in an earlier release's words, gives way to its outcome. */
export function exactReason(say: Say, { met, explanation }: Judgment): string {
  return reasonIn(say, explanation) || say('checked', { met });
}
