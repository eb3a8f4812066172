import { planTries } from '../../src/compare/tries.ts';
import { ADDRESS } from './rig.ts';

export const answerer = (name, instructions = '') => ({
  answerModel: `compatible:${name}`,
  answerAddress: ADDRESS,
  instructions,
});
export const runSide = (run) => ({ kind: 'run', name: String(run) });

export const overviewOf = ({ server, sheetId }) => server('overview', { sheetId });

export async function compareIn({ server, sheetId }, sides) {
  return { ...(await server('compareSides', { sheetId, sides, draws: true })), sides };
}

/** What "Try and compare" does in the sidebar. */
export async function tryOut(rig, answerers, repeats = 1) {
  return runThenCompare(rig, planTries(await overviewOf(rig), answerers, repeats));
}

export async function runThenCompare(rig, { sides, trials }) {
  const end = await rig.driver().startTrials(rig.sheetId, trials);
  return { ...(await compareIn(rig, sides)), end };
}

export const compareTabText = (rig) => rig.tab('Compare').shown().flat().filter(Boolean).join('\n');
