import { countOf } from '../../base/collections.ts';
import { readFailureStatus, STEP_STATUS_WORDS } from '../../cases/status-words.ts';
import { type Example, exampleOf, mapExampleTexts, sharedExampleOf } from '../../metrics/examples.ts';
import { type Fault, faultOf } from '../../metrics/fault.ts';
import { madeDates } from '../../metrics/made-dates.ts';
import { type Change, rowChanges } from '../../metrics/since-last-time.ts';
import { placeRows, reallyKnown } from '../../metrics/strata.ts';
import type { ThemeId } from '../../metrics/theme-groups.ts';
import { isVendors } from '../../report/vendors-themes.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import { readChanges } from '../again/read-changes.ts';
import { LOOKING_MS } from '../build/read-cases.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';
import { readEval } from '../eval/read-eval.ts';
import { usableTable } from '../eval/usable-table.ts';
import { logTimes } from './log-times.ts';
import { quotable } from './quotable.ts';
import { maskShared, type WordUses } from './shared-texts.ts';
import { type SharedTheme, sharedThemes } from './shared-themes.ts';
import { type SharedTwin, sharedTwins } from './shared-twins.ts';
import { type SinceCounts, sinceCounts } from './since-counts.ts';

export interface VendorRow {
  /** Its theme's place in `themes`. */
  theme: number;
  /** With the whole answer. */
  example: Example;
  /** Null for a failed call, which has its `error`. */
  markedBy: 'review' | 'judge' | 'check' | null;
  /** Such as "provider error (status 500)". */
  error: string;
  /** The answer at the last check, if the row has broken since. */
  lastGood: string;
  /** What the wrong part of the answer is found by. None of it is shown. */
  fault: Omit<Fault, 'question' | 'answer'>;
}

/** What the vendor is told. Its texts have stand-ins for personal data. */
export interface VendorList {
  version: string;
  now: number;
  /** When the latest answer or verdict was made. Null if no run made any. */
  made: string | null;
  /** The rows that have a real result, and the others. */
  checked: number;
  unchecked: number;
  hasTraffic: boolean;
  logTimes: string[];
  since: SinceCounts | null;
  /** `broke` is how many of its rows were good at the last check. */
  themes: (SharedTheme & { broke: number })[];
  /** The themes that are the user's own to fix. Nothing more of them leaves the sheet. */
  kept: Pick<SharedTheme, 'owner' | 'count'>[];
  fixed: ThemeId[];
  /** A stretch of the themes' rows, less the hidden ones. */
  rows: VendorRow[];
  /** The pairs whose facts differ. Only with the first stretch. */
  twins: SharedTwin[][];
  /** Where the next stretch starts, if there is one. */
  next: number | null;
  wordUses: WordUses;
}

type Unmasked = Omit<VendorList, 'wordUses'>;

/** Masking is slow, and must fit in one execution. */
const CHARACTERS_AT_ONCE = 1_000_000;

const hasBroken = ({ change }: { change: Change }): boolean => change === 'broke';

/** The rest of an error stays in the sheet. It may echo the question in a form that masking misses, or hold a secret address. */
function kindOfFailure(status: string): string {
  const failure = readFailureStatus('answer', status);
  const [code = ''] = / \(status \d{3}\)/.exec(status) ?? [];
  return failure ? STEP_STATUS_WORDS[failure] + code : '';
}

function mapTexts(list: Unmasked, change: (text: string) => string): Unmasked {
  const renamed = <T extends ThemeId>(theme: T): T => ({ ...theme, subject: change(theme.subject) });
  return {
    ...list,
    themes: list.themes.map(renamed),
    fixed: list.fixed.map(renamed),
    twins: list.twins.map((pair) =>
      pair.map(({ row, question, answer, facts }) => ({
        row,
        question: change(question),
        answer: change(answer),
        facts: facts.map(change),
      })),
    ),
    rows: list.rows.map(({ example, fault, ...row }) => ({
      ...row,
      example: mapExampleTexts(example, change),
      lastGood: change(row.lastGood),
      fault: {
        reasons: fault.reasons.map(change),
        unsupportedClaims: fault.unsupportedClaims.map(change),
        required: fault.required.map(change),
        passage: change(fault.passage),
        accepted: fault.accepted.map(change),
      },
    })),
  };
}

/** Changes nothing, and calls no model. */
export function readVendorList({ sheetId, from }: InTab & { from: number }): VendorList {
  const opened = lookAtEval(sheetId);
  usableTable(opened);
  const data = readEval(opened);
  const { table, settings } = data;
  const reviewed = reviewedRows(data);
  const placed = placeRows(reviewed, data);
  const visible = quotable(opened.tab.sheet, table, settings);
  const { themes, fixed, hasTraffic } = sharedThemes(data, placed, visible);
  const sent = themes.filter(({ theme }) => isVendors(theme));
  const failed = sent.flatMap(({ rows }, theme) => rows.map((row) => ({ row, theme })));
  const broke = new Set(rowChanges(data, reviewed).flatMap((pair) => (hasBroken(pair) ? pair.reviewed : [])));
  // Last time's answers are in the old part of the Log, which is slow to read.
  const broken = visible.showsAnswers && broke.size > 0 ? readChanges({ sheetId }).filter(hasBroken) : [];

  const rows: VendorRow[] = [];
  const deadline = Date.now() + LOOKING_MS;
  let [next, characters] = [from, 0];
  for (const { row: whole, theme } of failed.slice(from)) {
    if (next > from && (characters > CHARACTERS_AT_ONCE || Date.now() > deadline)) break;
    next++;
    if (opened.tab.sheet.isRowHiddenByUser(whole.row.row + 1)) continue;
    const row = visible.withoutHiddenCells(whole);
    const example = sharedExampleOf(row, table, sent[theme]?.theme);
    const { question: _, answer: __, ...fault } = faultOf(row, exampleOf(row, table, sent[theme]?.theme));
    const hasFailed = row.outcome === 'answerError';
    const quoted: VendorRow = {
      theme,
      example: { ...example, earlier: visible.lastExchange(row.row), answer: example.answer && row.row.answer },
      markedBy: hasFailed
        ? null
        : row.expert === 'Fail'
          ? 'review'
          : placed[reviewed.indexOf(whole)]?.stratum === 'checked'
            ? 'check'
            : 'judge',
      error: hasFailed ? kindOfFailure(row.row.status) : '',
      lastGood: broken.find((other) => other.row === example.row)?.before.answer ?? '',
      fault,
    };
    rows.push(quoted);
    characters += JSON.stringify(quoted).length;
  }
  const checked = countOf(placed, (row) => reallyKnown(row) !== null);
  const list: Unmasked = {
    version: CATCHRATE_VERSION,
    now: data.now,
    made: madeDates(reviewed)?.to ?? null,
    checked,
    unchecked: placed.length - checked,
    hasTraffic,
    logTimes: logTimes(table),
    since: sinceCounts(data, reviewed),
    themes: sent.map(({ theme, rows }) => ({ ...theme, broke: countOf(rows, (row) => broke.has(row)) })),
    kept: themes.flatMap(({ theme }) => (isVendors(theme) ? [] : { owner: theme.owner, count: theme.count })),
    fixed: fixed.filter(isVendors),
    rows,
    twins: from === 0 ? sharedTwins(data, reviewed, visible) : [],
    next: next < failed.length ? next : null,
  };
  return maskShared(list, mapTexts, data);
}
