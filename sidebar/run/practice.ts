import { TEMPLATES } from '../../client/templates/templates.ts';
import type { Overview } from '../../src/app/api.ts';
import { PRACTICE } from '../../src/records/model-names.ts';

/** An example is known by its note or, once the user has written over that, by its name and its headers. */
function isExample({ settings, tabName, headers }: Overview): boolean {
  return Object.values(TEMPLATES).some(
    ({ settings: { summaryNote }, tabName: name, grid: [own = []] }) =>
      summaryNote &&
      (summaryNote === settings.summaryNote ||
        (tabName.startsWith(name) && own.every((header, column) => headers[column] === header))),
  );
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
