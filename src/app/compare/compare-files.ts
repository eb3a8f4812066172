import type { Comparison } from '../../compare/comparison.ts';
import { compareSets } from '../../compare/comparison.ts';
import { compareIndependently, type FileSide, holdDifferentQuestions } from '../../compare/independent.ts';
import { keyedAcrossFiles } from '../../compare/pairing.ts';
import { checkSideCount } from './estimates.ts';

interface CompareFilesAsk {
  sets: FileSide[];
  byQuestion?: boolean;
}

export function compareFiles({
  sets: files,
  byQuestion = false,
}: CompareFilesAsk): Comparison & { pairedBy: 'id' | 'question' | null } {
  checkSideCount(files.length);
  const [first, ...others] = files;
  if (first && !byQuestion && others.some((other) => holdDifferentQuestions(first, other)))
    return { ...compareIndependently(files), pairedBy: null };
  const { sets, pairedBy } = keyedAcrossFiles(files, byQuestion);
  return { ...compareSets(sets), pairedBy };
}
