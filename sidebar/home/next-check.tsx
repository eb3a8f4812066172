import type { JSX } from 'preact';
import { nextCheck, wordDay } from '../../client/checks/next-check.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { saveCalendarFile } from './calendar-file.ts';

/** Home's line on the next check. */
export function NextCheck({ session, overview: { checks } }: ViewProps): JSX.Element | null {
  if (!checks?.lastDay) return null;
  const { day, isDue } = nextCheck(checks);
  return (
    <div class="next-check">
      <Button kind="link" onClick={() => session.go('checks')}>
        {isDue ? 'Check due' : 'Next check'} {wordDay(day, { day: 'numeric', month: 'long' })}
      </Button>
      {!isDue && (
        <Button kind="link" onClick={() => void saveCalendarFile(session, day)}>
          Add to calendar
        </Button>
      )}
    </div>
  );
}
