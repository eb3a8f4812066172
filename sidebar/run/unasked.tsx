import type { JSX } from 'preact';
import { showSetting } from '../../src/records/setting-table.ts';
import { describeUnasked } from '../../src/run/planning/unasked.ts';
import { Button, type ViewProps } from '../common/controls.tsx';

/** Stands in the place of Run while the chosen model would be asked nothing. Each reply is shown with its cost before it runs. */
export function UnaskedQuestion({ session, overview }: ViewProps): JSX.Element {
  const { unasked, setups, settings, tally } = overview;
  const request = session.request.value;
  const asReference = { ...settings.columns, reference: tally.columns.answer, answer: '' };
  const replies: [string, () => void][] =
    unasked === 'judge'
      ? [
          ['Have it judge them', () => session.choose({ ...request, rejudge: true })],
          ['Keep them, and see the results', () => session.go('home')],
        ]
      : [
          ['Judge them as they are', () => void session.save({ answerSource: 'pasted' })],
          ['Replace them with new answers', () => session.choose({ ...request, askAgain: 'all' })],
        ];
  if (unasked === 'answer' && tally.columns.reference === undefined)
    replies.push([
      'They are the right answers',
      () => void session.save({ columns: String(showSetting('columns', { columns: asReference })) }),
    ]);
  return (
    <div class="launch">
      <p>{describeUnasked(unasked ?? 'answer', setups)}</p>
      <div class="stack">
        {replies.map(([text, reply]) => (
          <Button key={text} disabled={session.waiting.value !== null} onClick={reply}>
            {text}
          </Button>
        ))}
      </div>
    </div>
  );
}
