import { TEMPLATES } from '../../client/templates/templates.ts';
import type { Overview } from '../../src/app/api.ts';
import { PRACTICE } from '../../src/records/model-names.ts';

/** Each example says in its note that it is invented, which also marks a copy of it. */
function isExample({ settings: { summaryNote } }: Overview): boolean {
  return summaryNote !== '' && Object.values(TEMPLATES).some(({ settings }) => settings.summaryNote === summaryNote);
}

/** Whether Run would fill the user's own table with practice results that they have not picked over a real model. */
export function wouldStrayIntoPractice(overview: Overview): boolean {
  const { estimate, setups, settings, destinations } = overview;
  const fallsBack = (kind: 'answer' | 'judge', results: number): boolean =>
    results > 0 &&
    setups[`${kind}Model`] === PRACTICE &&
    !(settings[`${kind}Model`] === PRACTICE && destinations.length > 0);
  return (fallsBack('answer', estimate.answers) || fallsBack('judge', estimate.judgments)) && !isExample(overview);
}
