import { UserError } from '../../base/user-error.ts';
import { listOf } from '../../base/words.ts';
import { usesDocuments } from '../../cases/basis.ts';
import type { Briefing } from '../../judge/documents.ts';
import { NO_BRIEFING } from '../../judge/documents.ts';
import { documentNames } from '../../records/documents.ts';
import { gapsToOffer } from '../../results/gaps.ts';
import { topicsToOffer } from '../../results/topics.ts';
import { briefingOf } from '../../run/briefing.ts';
import type { WorkItem } from '../../run/work.ts';
import type { OpenEval } from '../eval/open-eval.ts';

const needsDocuments = (work: readonly WorkItem[]): boolean => work.some((item) => item.judges && usesDocuments(item));

/** A results CSV, and a file whose Documents tab has been emptied, know which documents they had and lack their text. */
export function checkDocumentsAreThere({ store, tab }: OpenEval, work: readonly WorkItem[]): void {
  if (!needsDocuments(work) || store.documents.all().length > 0) return;
  const names = documentNames(tab.table.reading.documentsUsed).map((name) => `"${name}"`);
  throw new UserError(
    'input',
    `These rows are judged against ${listOf(names)}, whose text is not in this file. Add it again: under What is right in the sidebar, or with --document on the command line.`,
  );
}

/** All that the judge of this work may be shown besides the rows. */
export function readBriefing(opened: OpenEval, work: readonly WorkItem[]): Briefing {
  if (!work.some(({ basis }) => basis)) return NO_BRIEFING;
  checkDocumentsAreThere(opened, work);
  const { tab, settings } = opened;
  const subjects = { topics: topicsToOffer(tab.table, settings), gaps: gapsToOffer(tab.table, settings) };
  return briefingOf(needsDocuments(work) ? opened.store.documents.all() : [], subjects);
}
