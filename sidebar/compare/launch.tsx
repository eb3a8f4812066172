import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { explain } from '../../client/driver/server.ts';
import type { Api } from '../../src/app/api.ts';
import { UserError } from '../../src/base/user-error.ts';
import type { Tries } from '../../src/compare/tries.ts';
import { MOST_REPEATS_OF_A_CASE } from '../../src/records/sides.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button } from '../common/controls.tsx';
import { Field } from '../common/fields.tsx';
import { lacksJudgeKey } from '../common/missing-keys.ts';
import type { View } from '../view-names.ts';

type Priced = ReturnType<Api['estimateTrials']>;
type Quote = Priced | { problem: string; lacksKey: boolean };

const PAUSE_IN_TYPING_MS = 400;

/** Where a problem's words can send her. Trying again would only bring the same words back. */
const PLACES: readonly [string, View][] = [
  ['Answers judged', 'answers'],
  ['Settings', 'settings'],
  ['What is right', 'rubric'],
];

/** What some tries would cost, and the button that starts them. `obstacle` says why they cannot start yet. */
export function Launch(props: ViewProps & { tries: Tries; name: string; obstacle?: string }): JSX.Element | null {
  const { session, overview, tries, name, obstacle } = props;
  const { sheetId, busy, setups, destinations, settings } = overview;
  const asked = JSON.stringify([tries.trials, setups, destinations, settings.prices]);
  const [priced, setQuoted] = useState<{ asked: string; price: Quote } | null>(null);
  useEffect(() => {
    if (obstacle) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const price = await session
        .server('estimateTrials', { sheetId, trials: tries.trials })
        .catch((error: unknown) => ({
          problem: explain(error),
          lacksKey: error instanceof UserError && error.code === 'key',
        }));
      if (isWanted) setQuoted({ asked, price });
    }, PAUSE_IN_TYPING_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked, obstacle, overview]);

  const price = priced?.asked === asked && !obstacle ? priced.price : null;
  // The form for the key, which is shown above, is the next step.
  if (lacksJudgeKey(overview)) return null;
  if (price && 'problem' in price) {
    const place = PLACES.find(([name, view]) => (price.lacksKey ? view === 'answers' : price.problem.includes(name)));
    return (
      <div class="launch">
        <p role="status">{price.problem}</p>
        <Button kind="primary" onClick={() => (place ? session.go(place[1]) : void session.refresh())}>
          {place ? `Open ${place[0]}` : 'Try again'}
        </Button>
      </div>
    );
  }
  const isReady = !busy && price !== null && session.waiting.value === null;
  return (
    <div class="launch">
      <p role="status">{busy ?? obstacle ?? describeQuote(price)}</p>
      <Button kind="primary" disabled={!isReady} onClick={() => session.comparing.runThenCompare(tries)}>
        {name}
      </Button>
    </div>
  );
}

function describeQuote(price: Priced | null): string {
  if (!price) return 'Working out the cost…';
  const { estimate, notices } = price;
  return [
    estimate.rows > 0 ? describeEstimate(estimate) : 'These results are already on record, so this is free.',
    ...notices,
  ].join(' ');
}

export function RepeatsField({
  label,
  from,
  value,
  onChange,
}: {
  label: string;
  from: number;
  value: number;
  onChange(repeats: number): void;
}): JSX.Element {
  return (
    <Field label={label}>
      {(attributes) => (
        <select {...attributes} value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
          {Array.from({ length: MOST_REPEATS_OF_A_CASE - from + 1 }, (_, index) => from + index).map((times) => (
            <option key={times} value={times}>
              {times === 1 ? 'Once' : `${times} times`}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
