import { expect } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { REPLIES, SHORT_HANDBOOK } from '../support/handbook.ts';
import { wordFile } from '../support/word-file.ts';

browserTest(
  'choosing a Word file is all that answers with no rubric need, and a review shows its passage',
  async () => {
    const { sidebar, inspect, goTo, runInPractice, startReview } = await open({
      file: scratchFolder().write('Log.csv', REPLIES.slice(0, 2)),
    });
    const choose = (name, buffer) => sidebar.getByLabel('Your handbook').setInputFiles({ name, mimeType: '', buffer });
    await goTo('What is right');
    await sidebar.getByText('A Word or text file.').waitFor();
    await inspect('no-handbook');
    await choose('Scan.docx', wordFile(''));
    await sidebar.getByText('Scan.docx has no text').waitFor();
    await choose('Staff handbook.docx', wordFile(SHORT_HANDBOOK));
    await sidebar.getByRole('button', { name: 'What is right your handbook (done)' }).waitFor();

    await goTo('What is right', 'What the judge asks');
    expect(await sidebar.getByLabel('An answer with no rubric passes if').inputValue()).toContain('Every claim');
    await inspect('handbook');
    await runInPractice();
    await goTo('Your check');
    await startReview();
    await sidebar.getByRole('heading', { name: 'Staff handbook: Holiday' }).waitFor();
    await sidebar.getByText('Unused days expire on 31 March.').waitFor();
    expect(await sidebar.locator('body').innerText()).not.toMatch(/Practice mode found|documents cover/);
    await inspect('handbook-card');
  },
);
