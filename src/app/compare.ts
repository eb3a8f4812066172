import { comparedCase, compareSets } from '../report/comparison.ts';
import { OwnTabs } from '../sheets/own-tabs.ts';
import { openStore } from '../sheets/store.ts';
import type { Api } from './contract.ts';
import { evalSheet, openEval, readRows, usableTable } from './open-eval.ts';

export const readOutcomes: Api['readOutcomes'] = ({ sheetId }) => {
  const opened = openEval(evalSheet(sheetId), openStore(new OwnTabs().survey()));
  usableTable(opened);
  return readRows(opened).map(comparedCase);
};

export const compare: Api['compare'] = ({ a, b }) => compareSets(a, b);
