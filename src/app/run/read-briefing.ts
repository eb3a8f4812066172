import { UserError } from '../../base/user-error.ts';
import { listOf } from '../../base/words.ts';
import { usesDocuments } from '../../cases/basis.ts';
import type { Briefing } from '../../judge/documents.ts';
import { NO_BRIEFING } from '../../judge/documents.ts';
import { documentNames } from '../../records/documents.ts';
import { activeSetups } from '../../records/settings.ts';
import { gapsToOffer } from '../../results/gaps.ts';
import type { RowResult } from '../../results/row-result.ts';
import { topicsToOffer } from '../../results/topics.ts';
import { brieferOf, briefingOf } from '../../run/briefing.ts';
import type { RunRequest } from '../../run/planning/plan.ts';
import { verdictsStillRight } from '../../run/planning/still-right.ts';
import type { WorkItem } from '../../run/work.ts';
import type { OpenEval } from '../eval/open-eval.ts';

const needsDocuments = (work: readonly WorkItem[]): boolean => work.some((item) => item.judges && usesDocuments(item));

/** A results CSV, and a file whose Documents tab has been emptied, know which documents they had and lack their text. */
export function checkDocumentsAreThere({ tab }: OpenEval, work: readonly WorkItem[]): void {
  if (!needsDocuments(work) || tab.findDocuments() !== '') return;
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

/** The request, carrying over the verdicts that a change to the documents has left as they were. */
export function withVerdictsStillRight(
  opened: OpenEval,
  rowResults: readonly RowResult[],
  request: RunRequest,
): RunRequest {
  if (request.rejudge) return request;
  const kept = verdictsStillRight(rowResults, activeSetups(opened.settings), () =>
    brieferOf(briefingOf(opened.store.documents.all(), NO_BRIEFING)),
  );
  return { ...request, carried: [...(request.carried ?? []), ...kept] };
}
