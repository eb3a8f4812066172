import { fetchCases } from '../../sidebar/files/export.ts';
import type { PlainCase } from '../../src/app/build-contract.ts';
import { fingerprint, sameText } from '../../src/base/fingerprint.ts';
import { oneLine } from '../../src/base/words.ts';
import { HELD_BACK } from '../../src/cases/grouping.ts';
import { readFailureStatus } from '../../src/cases/status-words.ts';
import type { ComparedSet } from '../../src/compare/compared-set.ts';
import type { LocalEval } from './local-eval.ts';
import { withLocalEval } from './local-eval.ts';
import type { ReadingFlags } from './reading-flags.ts';

/** What a failed call becomes in a column of answers. */
const NO_ANSWER = '#N/A';

/** A tab with the first file's cases and the answers of both, for the judge to pick between. */
export async function bothFilesInOneTab(
  files: readonly [string, string],
  flags: ReadingFlags,
  pairedBy: 'id' | 'question',
  sets: readonly ComparedSet[],
): Promise<string[][]> {
  const [first, second] = [
    await withLocalEval(files[0], flags, readSet),
    await withLocalEval(files[1], flags, readSet),
  ];
  const keyOfCase = ({ id, question }: PlainCase): string => (pairedBy === 'id' ? id : fingerprint(oneLine(question)));
  const answerOf = ({ answer, status }: PlainCase): string =>
    readFailureStatus('answer', status) ? NO_ANSWER : answer;
  const others = new Map(second.cases.map((item) => [keyOfCase(item), item]));
  const rows = first.cases.flatMap((item, place) => {
    const other = others.get(keyOfCase(item));
    if (!other || !sameText(oneLine(other.question), oneLine(item.question))) return [];
    const rubric = [item.rubric, first.sharedRubric].filter(Boolean).join('\n');
    const { group = '', isHeldBack } = sets[0]?.cases[place] ?? {};
    return [
      [
        group,
        isHeldBack ? HELD_BACK : '',
        item.history ?? '',
        item.id,
        item.question,
        rubric,
        item.reference,
        item.sources,
        answerOf(item),
        answerOf(other),
      ],
    ];
  });
  return [
    ['Group', 'Held back', 'History', 'ID', 'Question', 'Rubric', 'Reference', 'Sources', 'Answer A', 'Answer B'],
    ...rows,
  ];
}

const readSet = ({ server, sheetId }: LocalEval): ReturnType<typeof fetchCases> => fetchCases(server, sheetId);
