import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { writeCsv } from '../../client/files/csv.ts';
import type { Cell } from '../../src/base/grid.ts';
import { count, listOf, percent } from '../../src/base/words.ts';
import { Done } from '../build/nothing-to-do.tsx';
import { Button, Notice, type ViewProps } from '../common/controls.tsx';
import { CopyInstead, download } from '../common/download.tsx';
import { OneNotice } from '../notices/one-notice.tsx';
import { deletedRowsMessage } from './deleted-rows.ts';

/** The share of Google's limit on cells at which the user is told to make room. */
export const NEARLY_FULL = 0.6;

interface Export {
  csv: string;
  rows: number;
  stamp: string;
  /** What Compare will no longer offer. */
  leaving: string[];
}

/** Exports the Log rows that nothing rests on, and clears them only once the user has the file. */
export function OldRuns(props: ViewProps): JSX.Element {
  const {
    session,
    overview: { sheetId, tabName, fullness },
  } = props;
  const kept = props.overview.deletedRows?.unasked.length === 0 && deletedRowsMessage(props);
  const [exported, setExported] = useState<Export | null>(null);
  const [outcome, setOutcome] = useState('');
  const [isClear, setClear] = useState(false);

  const exportAll = async (): Promise<void> => {
    const {
      header,
      rows: firstRows,
      total,
      stamp,
      leaving,
    } = await session.server('exportOldRuns', { sheetId, from: 0 });
    let rows: Cell[][] = firstRows;
    for (let page = firstRows; rows.length < total && page.length > 0; rows = rows.concat(page)) {
      page = (await session.server('exportOldRuns', { sheetId, from: rows.length })).rows;
    }
    setOutcome('');
    setClear(total === 0);
    if (total === 0) return;
    const csv = writeCsv([header, ...rows]);
    download(`${tabName} old runs.csv`, csv);
    setExported({ csv, stamp, leaving, rows: total });
  };

  const clear = async ({ stamp }: Export): Promise<void> => {
    setExported(null);
    const { cleared, left } = await session.server('clearOldRuns', { sheetId, stamp });
    setClear(left === 0);
    setOutcome(
      `Cleared ${count(cleared, 'row')} from the Log.${left > 0 ? ` ${count(left, 'row is', 'rows are')} left: export again to clear them.` : ''}`,
    );
  };

  return (
    <>
      <p class="hint">
        This file uses {percent(fullness)} of the cells that Google allows. Old runs can be saved to a file and cleared
        from the Log. Your tab, its labels, its summary and the figures in Runs stay as they are.
      </p>
      {kept && <OneNotice messages={[kept]} />}
      {outcome && (
        <div role="status">
          <Notice tone="good">{outcome}</Notice>
        </div>
      )}
      {exported ? (
        <div class="card">
          <p>
            A file with {count(exported.rows, 'row')} is in your downloads. Check that it is there before you clear
            them.
          </p>
          {exported.leaving.length > 0 && (
            <p>
              These can then no longer be compared or put back: {listOf(exported.leaving, exported.leaving.length)}.
            </p>
          )}
          <CopyInstead text={exported.csv} />
          <div class="buttons">
            <Button
              kind="primary"
              disabled={session.waiting.value !== null}
              onClick={() => void session.act('Clearing old runs…', () => clear(exported))}
            >
              Clear them
            </Button>
            <Button onClick={() => setExported(null)}>Keep them</Button>
          </div>
        </div>
      ) : isClear ? (
        <Done session={session}>{!outcome && 'There are no old runs to clear.'}</Done>
      ) : (
        <div class="stack">
          <Button
            disabled={session.waiting.value !== null}
            onClick={() => void session.act('Exporting old runs…', exportAll)}
          >
            Export old runs
          </Button>
        </div>
      )}
    </>
  );
}
