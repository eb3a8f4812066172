import type { JSX } from 'preact';
import type { RunRequest } from '../../src/run/planning/plan.ts';
import { Field } from '../common/fields.tsx';

/** The less usual ways to run. `answers` is whether Catchrate gets the answers itself. */
export function RequestOptions({
  request,
  answers,
  onChange,
}: {
  request: RunRequest;
  answers: boolean;
  onChange(changes: RunRequest): void;
}): JSX.Element {
  const tick = (name: 'selectedRows' | 'rejudge' | 'askAgain', label: string, on: true | 'all' = true): JSX.Element => (
    <label class="choice">
      <input
        type="checkbox"
        checked={Boolean(request[name])}
        onChange={(event) => onChange({ [name]: event.currentTarget.checked ? on : undefined })}
      />
      {label}
    </label>
  );
  return (
    <>
      {tick('selectedRows', 'Only the rows I have selected')}
      {(answers || request.askAgain) && tick('askAgain', 'Replace the answers that are there', 'all')}
      {tick('rejudge', 'Judge again where there is a verdict')}
      {answers && (
        <Field label="Steps">
          {(attributes) => (
            <select
              {...attributes}
              value={request.only ?? ''}
              onChange={(event) => onChange({ only: (event.currentTarget.value as RunRequest['only']) || undefined })}
            >
              <option value="">Answer and judge</option>
              <option value="answer">Only answer</option>
              <option value="judge">Only judge</option>
            </select>
          )}
        </Field>
      )}
    </>
  );
}
