import { expect } from 'vitest';
import { writeCsv } from '../../client/files/csv.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { chatLog } from '../support/chat-log.ts';
import { scratchFolder } from '../support/fixtures.ts';

browserTest('a log is read from the tab that holds it, and from a file whose senders leave doubt', async () => {
  const log = chatLog(10);
  const { sidebar, press, inspect, workbook, goTo, settled } = await open({
    file: scratchFolder().write('March.csv', log),
  });
  await sidebar.getByRole('radio', { name: 'HR Bot', checked: true }).waitFor();
  await settled();
  await inspect('chat-log');
  await press('Read the log');
  await sidebar.getByText('22 questions from a log of 92 messages. Set aside: 20 greetings').waitFor();
  await settled();
  await inspect('chat-log-read');
  expect([workbook.byName('March').shown(), workbook.active.data.name]).toEqual([log, 'March replies']);

  await press('Results');
  await sidebar.locator('p.hint', { hasText: 'Set aside: 20 greetings' }).waitFor();
  await goTo('Questions', 'Import a file or a chat log');
  const buffer = Buffer.from(writeCsv(chatLog(1, 'Aria')));
  await sidebar.getByLabel('or a chat log').setInputFiles({ name: 'April.csv', mimeType: 'text/csv', buffer });
  await press('No, start afresh');
  await sidebar.getByRole('button', { name: 'Read the log', disabled: true }).waitFor();
  await sidebar.getByRole('radio', { name: /^Aria/ }).check();
  await press('Read the log');
  await sidebar.getByText('Tab: April replies').waitFor();
  expect(workbook.active.shown()[2][1]).toBe('Yes, up to five days, until the end of March.');
});
