import type { JSX } from 'preact';
import { clip, count } from '../../src/base/words.ts';
import { merged, renamed } from '../../src/records/named-groups.ts';
import { typedSettings } from '../../src/records/setting-table.ts';
import { GAPS_TITLE, gapAnswers, gapsLead, MOST_GAPS_LISTED, smallerGaps } from '../../src/report/traffic-report.ts';
import { OFF_TOPIC } from '../../src/results/gaps.ts';
import { Button, type FiguresProps } from '../common/controls.tsx';
import { Rename } from './rename.tsx';

/** What people ask that the documents do not cover. Each subject opens to its examples. */
export function Gaps({ session, overview: { summary, settings } }: FiguresProps): JSX.Element | null {
  const { gaps } = summary;
  if (!gaps) return null;
  const named = gaps.groups.filter(({ isNamed }) => isNamed);
  const names = named.map(({ name }) => name);
  const rename = (from: string, to: string): void => {
    const changed = named.filter(({ name }) => name === from || name === to);
    const listed = merged([
      ...settings.gapGroups,
      ...changed.map(({ name, unsorted }) => ({ name, members: unsorted })),
    ]);
    void session.save(typedSettings({ gapGroups: renamed(listed, [], from, to) }));
  };
  return (
    <>
      <h2>{GAPS_TITLE}</h2>
      <p class="hint">{gapsLead(gaps)}</p>
      {gaps.groups.slice(0, MOST_GAPS_LISTED).map((gap) => (
        <details key={gap.name} class="card fix">
          <summary dir="auto">
            {clip(gap.name, 80)}: asked {gap.asked === 1 ? 'once' : count(gap.asked, 'time')}
          </summary>
          {gap.examples.map(({ row, question }) => (
            <p key={row} class="text" dir="auto">
              {question}{' '}
              <Button kind="link" onClick={() => session.showRow(row)}>
                Row {row}
              </Button>
            </p>
          ))}
          {gap.bad > 0 && <p class="hint">{gapAnswers(gap)}</p>}
        </details>
      ))}
      {smallerGaps(gaps) && <p class="hint">{smallerGaps(gaps)}</p>}
      <Rename
        title="Rename or merge subjects"
        noun="Subject"
        names={names}
        targets={[...names, OFF_TOPIC]}
        onRename={rename}
      />
    </>
  );
}
