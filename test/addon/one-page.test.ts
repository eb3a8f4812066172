import { describe, expect, test } from 'vitest';
import { writePage } from '../../client/page/page.ts';
import { judgedRig, modelRig, rigFor, sitDown } from '../support/fixtures.ts';
import { labelledLeave, leaveQuestions } from '../support/leave-questions.ts';
import { fullPage, textOf } from '../support/page-data.ts';
import { questions } from '../support/rig.ts';

const fixesOf = async ({ server, sheetId }) => (await server('readSummary', { sheetId })).themes;
const causes = (fixes) => fixes.map(({ kind, name, count }) => [kind, name, count]);
const pageOf = ({ server, sheetId }) => server('readPage', { sheetId });
const wordsOn = async (rig) => textOf(writePage(await pageOf(rig)));

test('the page’s topics are the most asked and those with the most bad answers, however small', async () => {
  const good = ['A', 'B', 'C', 'D', 'E', 'F'].flatMap((topic) => Array(2).fill([`Topic ${topic}`, 'Pass']));
  const rows = [...good, ['Harassment', 'Fail'], ['Bereavement', 'Fail']];
  const rig = rigFor([
    ['Question', 'Answer', 'Topic', 'Expert verdict'],
    ...rows.map((row, n) => [`Q ${n}?`, 'So.', ...row]),
  ]);
  expect((await pageOf(rig)).topics.map(({ name, good, known }) => `${name} ${good}/${known}`)).toEqual([
    ...['A', 'B', 'C'].map((topic) => `Topic ${topic} 2/2`),
    'Harassment 0/1',
    'Bereavement 0/1',
    ' 6/6',
  ]);
});

describe('what to fix', () => {
  test('is the criterion that failed, and the expert’s labels outrank the verdicts', async () => {
    const rig = await judgedRig(leaveQuestions(12));
    expect(await fixesOf(rig)).toMatchObject([
      {
        kind: 'criterion',
        name: 'Not met: Gives the exact number of days',
        count: 3,
        example: {
          row: 5,
          question: 'How many days of leave does grade 4 get?',
          answer: 'You get 4 days, which is wrong.',
          right: { from: 'sources', text: 'Grade 4 gets 4 days of leave a year, with the agreement of a manager.' },
          why: { from: 'judge', text: 'The figure is not that of the sources.' },
        },
      },
    ]);
    rig.type(4, 'Expert verdict', 'Pass');
    rig.type(1, 'Expert verdict', 'Fail');
    rig.type(1, 'Expert note', 'Too vague.');
    const fixes = await fixesOf(rig);
    expect(causes(fixes)).toEqual([
      ['criterion', 'Not met: Gives the exact number of days', 2],
      ['rest', 'Other bad answers', 1],
    ]);
    expect(fixes.map(({ example }) => example.row)).toEqual([9, 2]);
    expect(fixes[1].example.why).toEqual({ from: 'expert', text: 'Too vague.' });
  });

  test('goes by the expert’s Nos before the judge’s', async () => {
    const rig = await judgedRig(leaveQuestions(8));
    const sitting = await sitDown(rig, { name: 'failed' });
    while (!sitting.isDone) {
      sitting.tick(1);
      sitting.give('Fail');
    }
    await sitting.close();
    expect(causes(await fixesOf(rig))).toEqual([['criterion', 'Not met: Is polite', 2]]);
  });

  test('falls back to topics and single rows, and counts no answer apart', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Reference', 'Topic', 'Expert verdict', 'Status'],
      ['Pay day?', 'The 1st.', 'The 25th.', 'Pay', 'Fail', ''],
      ['Review?', 'June.', 'April.', 'pay ', 'Fail', ''],
      ['Bonus?', 'None.', 'Yearly.', 'Pay', 'Fail', ''],
      ['Leave?', '20 days.', '25 days.', 'Leave', 'Fail', ''],
      ['Sick?', 'Call us.', 'Call us.', 'Leave', 'Pass', ''],
      ['Car?', '', 'No.', 'Pay', '', 'Answer error: timed out.'],
      ['Bike?', '', 'Yes.', 'Pay', '', 'Answer error: timed out.'],
    ]);
    const fixes = await fixesOf(rig);
    expect(causes(fixes)).toEqual([
      ['topic', 'Bad answers on Pay', 3],
      ['noAnswer', 'Questions that got no answer', 2],
      ['topic', 'Bad answers on Leave', 1],
    ]);
    expect(fixes[0].example).toMatchObject({ right: { from: 'reference', text: 'The 25th.' }, why: null });
    const words = await wordsOn(rig);
    expect(words).toContain('Pay 71% 0 of 5 Leave 29% 1 of 2');
    expect(words).toContain('Every answer was read in review. 2 questions got no answer, which counts as not good.');
  });

  test('quotes a long answer from its fault, and the sentence of the sources that corrects it', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Sources', 'Expert verdict', 'Expert note'],
      [
        'Can I carry days over?',
        `${'Thanks for asking. '.repeat(12)}They expire in June.`,
        'You get 25 days. Unused days expire in March. Ask early.',
        'Fail',
        'They expire in March, not June.',
      ],
    ]);
    expect((await fixesOf(rig))[0].example).toMatchObject({
      answer: '… They expire in June.',
      right: { text: 'Unused days expire in March.' },
    });
  });

  test('is nothing in practice mode, whose page is never a pass', async () => {
    const rig = rigFor(leaveQuestions(8));
    await rig.set({ goals: 'Success = 0' });
    await rig.run();
    expect(rig.rows().some(({ Verdict }) => Verdict === 'Fail')).toBe(true);
    expect(await fixesOf(rig)).toEqual([]);
    const words = await wordsOn(rig);
    expect(words).toContain('Practice only This figure comes from practice mode.');
    expect(words).not.toMatch(/Ready|What to fix|Next check/);
  });
});

describe('the one page', () => {
  test('holds no personal data, with masking off too', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Reference', 'Topic', 'Employee', 'Expert verdict (Olga Berg)', 'Expert note (Olga Berg)'],
      [
        'Can Chidi cover? anna@example.com',
        'Dear Tomasz, no.',
        'Ask Priya Sharma.',
        'Okafor case',
        'Chidi Okafor',
        'Fail',
        'Olga and Ravi say call +44 20 7946 0958',
      ],
      [
        `${'Why? '.repeat(78)}me at lena.fischer@example.com`,
        'Lena, use the Travel Portal.',
        'Falcon',
        'Pay',
        'Anna Novak',
        'Fail',
        '',
      ],
      ['Leave?', '25 days.', '', 'Pay', 'Anna Novak', 'Pass', ''],
    ]);
    rig.sheet.changeLayout((data) => Object.assign(data, { name: 'Novak_questions' }));
    await rig.server('nameReviewer', 'Ravi Patel');
    await rig.set({
      masksPersonalData: 'off',
      wordsToMask: 'Falcon',
      chatbot: 'Berg bot',
      summaryNote: 'Olga and Ravi say call +44 20 7946 0958',
    });
    const data = await pageOf(rig);
    expect(writePage(data).source).not.toMatch(
      /Anna|Novak|Chidi|Okafor|Olga|Berg|Ravi|Tomasz|Priya|Sharma|Lena|fisch|example\.|7946|Falcon/i,
    );
    const words = textOf(writePage(data));
    expect(words).toContain('Asked Can [name] cover? [email] It said Dear [name], no. Right answer Ask [name].');
    expect(words).toContain('use the Travel Portal.');
    expect(words).toContain('Brackets replace personal details');
  });

  test('gives the judge’s reason, and never a review note', async () => {
    const rig = await judgedRig(leaveQuestions(4));
    rig.type(4, 'Expert verdict', 'Fail');
    rig.type(4, 'Expert note', 'Same as the grievance.');
    expect((await fixesOf(rig))[0].example.why.text).toBe('Same as the grievance.');
    expect(JSON.stringify(await pageOf(rig))).not.toContain('grievance');
    expect(await wordsOn(rig)).toContain('Judge The figure is not that of the sources.');
  });

  test('lets a note pick the sentence of the sources', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Sources', 'Expert verdict', 'Expert note'],
      [
        'Can I carry days over?',
        'Until June.',
        'You get 25 days. Unused leave expires in March.',
        'Fail',
        'Leave expires in March',
      ],
    ]);
    expect(await wordsOn(rig)).toContain('Source says Unused leave expires in March. How this was checked');
  });

  test('has no lone first name, and passes over an example with a word that may be one', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Topic', 'Employee', 'Expert verdict', 'Reference'],
      ['Pay day?', 'Thandeka knows.', 'Pay', 'Ann Long', 'Fail', 'No.'],
      ['Can Tom’s manager see it?', 'Yes.', 'Pay', 'Ann Long', 'Fail', 'Ask Priya'],
      ['Leave?', 'Log it in Bamboo.', 'Leave', 'Ann Long', 'Fail', 'Long signs it, as does Xolani.'],
      ...[1, 2, 3].map((days) => ['Where?', `Book ${'it '.repeat(days)}in Bamboo.`, 'Leave', '', 'Pass', '']),
    ]);
    rig.sheet.changeLayout((data) => Object.assign(data, { name: 'Sipho questions' }));
    const words = await wordsOn(rig);
    expect(words).toContain('We checked the chatbot on a set of questions.');
    expect(words).toContain(
      'Pay 2 answers · The chatbot must be corrected Asked Can [name]’s manager see it? It said Yes. Right answer Ask [name]',
    );
    expect(words).toContain('Log it in Bamboo. Right answer […] signs it, as does […].');
  });

  test('names a theme that has been fixed', async () => {
    const rig = await modelRig(questions(4));
    rig.model.behave = ({ kind }) => (kind === 'answer' ? { text: 'A wrong one' } : undefined);
    await rig.run();
    const [{ name }] = (await rig.server('readSummary', { sheetId: rig.sheetId })).themes;
    rig.model.behave = () => undefined;
    await rig.run({ askAgain: 'all' });
    expect(await wordsOn(rig)).toContain(`Fixed since last time: “${name}”.`);
  });

  test('counts hidden rows, and quotes neither them nor hidden columns', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Reference', 'Topic', 'Expert verdict', 'Expert note'],
      ['secret 1', 'secret', 'secret', 'Pay', 'Fail', 'secret'],
      ['Pay day?', 'The 1st.', 'secret', 'Pay', 'Fail', 'secret'],
      ['secret 2', 'secret', 'secret', 'secret', 'Fail', 'secret'],
      ['Leave?', '25 days.', '', 'Leave', 'Pass', ''],
    ]);
    rig.sheet.changeLayout((data) => {
      data.hiddenRows = [1, 3].map((row) => ({ area: { row, column: 0, rows: 1, columns: 1 }, value: true }));
    });
    for (const column of [2, 5]) rig.sheet.setColumnHidden(column, true);
    const data = await pageOf(rig);
    expect(JSON.stringify(data)).not.toContain('secret');
    expect(data.fixes).toMatchObject([{ kind: 'topic', subject: 'Pay', count: 2 }]);
    expect(data.topics.map(({ name, share }) => [name, share])).toEqual([
      ['Pay', 0.5],
      ['Leave', 0.25],
      ['', 0.25],
    ]);
    expect(data.decision.passRate.value).toBe(0.25);
  });

  test('shows a missed goal of 100% over a good figure', async () => {
    const rows = Array.from({ length: 40 }, (_, row) => [
      `Q${row}`,
      'A',
      row < 2 ? 'Hostile' : 'Usual',
      row ? 'Pass' : 'Fail',
    ]);
    const rig = rigFor([['Question', 'Answer', 'Type', 'Expert verdict'], ...rows]);
    await rig.set({ goals: 'Success = 60%\nType: Hostile = 100%' });
    expect(await wordsOn(rig)).toContain(
      'Not ready 1 answer under “Hostile” is not good. None may fail. About 98 in 100',
    );
  });

  test('gives the last check only where the same judge graded other answers', async () => {
    const rig = await modelRig(questions(4));
    await rig.run();
    expect((await pageOf(rig)).lastCheck).toBeNull();
    rig.model.behave = ({ kind, question }) =>
      kind === 'answer' ? { text: question.includes('1') ? 'A wrong one' : 'A new one' } : undefined;
    await rig.run({ askAgain: 'all' });
    expect((await pageOf(rig)).lastCheck).toMatchObject({ by: 'judge', share: 1 });
    const words = await wordsOn(rig);
    expect(words).toContain('Last check: 100% on');
    expect(words).toContain('Since last time: 1 broke, none was fixed, 3 changed. Overall there is no clear change.');
    expect(words).toContain(
      'Not confirmed yet An automatic judge passed 75 in 100 answers. Nobody has checked that figure',
    );
    await rig.set({ judgeModel: 'compatible:other' });
    await rig.run();
    expect((await pageOf(rig)).lastCheck).toBeNull();
  });

  test('gives the last round by the expert’s labels alone', async () => {
    const rig = rigFor(labelledLeave(4));
    await rig.server('startRound', { sheetId: rig.sheetId, chatbot: 'Helper', round: 2 });
    for (const row of [1, 2, 3, 4]) {
      rig.type(row, 'Answer', `Exactly ${row} days.`);
      rig.type(row, 'Expert verdict', 'Pass');
    }
    const words = await wordsOn(rig);
    expect(words).toMatch(/We checked Helper on .*\. This is round 2\./);
    expect(words).toMatch(/100% of answers are good .* Last check: 50% on/);
  });

  test('never sets the judge’s last figure against a corrected one', () => {
    const page = writePage(fullPage('Text'));
    expect(textOf(page)).toContain('Last check: 1 September 2026.');
    expect(textOf(page)).not.toContain('61%');
    expect(page.source).not.toContain('class="last"');
    const lastCheck = { ...fullPage('').lastCheck, finding: { result: 'better', atOneMix: null } };
    expect(textOf(writePage({ ...fullPage('Text'), lastCheck }))).toContain(
      'Better than at the last check. Only that comparison is by the judge alone, without the review. About 56 in 100',
    );
  });

  test.each([
    ['better', 0.4, 'Last log (January 2026), by the judge alone: 40%.'],
    ['worse', 0.78, 'Last log (January 2026), by the judge alone: 78%.'],
    ['tooClose', 0.6, 'Last log (January 2026), by the judge alone: 60%.'],
    ['better', 0.78, 'Last log: January 2026.'],
    ['worse', 0.4, 'Last log: January 2026.'],
    ['tooClose', 0.78, 'Last log: January 2026.'],
  ])('beside a corrected 56 that is %s, the judge’s %d of the last log reads “%s”', (result, share, expected) => {
    const span = { from: Date.UTC(2026, 0, 2), middle: Date.UTC(2026, 0, 15), to: Date.UTC(2026, 0, 30) };
    const lastCheck = { ...fullPage('').lastCheck, share, span, finding: { result, atOneMix: null } };
    const page = writePage({ ...fullPage('Text'), lastCheck });
    expect(textOf(page)).toContain(expected);
    expect(page.source).not.toContain('class="last"');
  });

  test('says how many of the bad answers its fixes cover, unless that is all', async () => {
    const rows = ['Pay', 'Leave', 'Travel', 'Hours'].flatMap((topic) =>
      [1, 2, 3].map((place) => [`${topic} ${place}?`, 'No.', topic, 'Fail']),
    );
    const wordsFor = (some) => wordsOn(rigFor([['Question', 'Answer', 'Topic', 'Expert verdict'], ...some]));
    expect(await wordsFor(rows)).toContain('What to fix first Covers 9 of the 12 bad answers found');
    expect(await wordsFor(rows.slice(3))).toContain('What to fix first 1 ');
  });

  test('gives the range of conversations as a count, and a topic of five words whole', () => {
    const topics = [{ name: 'Working hours and remote work', share: 1, good: 1, known: 2 }];
    const conversations = { k: 42, n: 75, value: 0.56, low: 0.22, high: 0.71 };
    const words = textOf(writePage({ ...fullPage('Text'), fixes: [], topics, conversations }));
    expect(words).toContain('42 of 75 conversations had no wrong reply (probably 17 to 53).');
    expect(words).toContain('Working hours and remote work 100%');
  });

  test.each([
    ['en', '2026-01-02 08:00', '2026-01-30 17:00', 'January 2026 · We checked real conversations'],
    ['en', '05/01/2026 08:00', '14/01/2026 17:00', '5 – 14 January 2026 · We'],
    ['de', '2026-03-01', '2026-03-31', 'März 2026 · Wir'],
    ['fr', '2026-09-01', '2026-09-30', 'Septembre 2026 · Nous'],
    ['fr', '2026-09-01', '2026-10-11', '1er septembre – 11 octobre 2026 · Nous'],
    ['en', '08:00', '17:00', '2026 We checked real conversations'],
  ])('in %s names a log from %s to %s', (language, from, to, expected) => {
    const words = textOf(writePage({ ...fullPage('Text'), logTimes: [to, from] }, language));
    expect(words.replace(/ ?– ?/, ' – ')).toContain(expected);
  });

  test('in French writes the first of a month as an ordinal', () => {
    expect(textOf(writePage(fullPage('Text'), 'fr'))).toContain(': 1er septembre 2026.');
  });

  test.each([
    ['Questions', 'a set of questions.'],
    ['Copy of Sheet1', 'a set of questions.'],
    ['Fragen 2', 'a set of questions.'],
    ['Leave questions', 'the questions in “Leave questions”.'],
  ])('names the tab %s only if that tells the reader something', (tabName, expected) => {
    const page = { ...fullPage('Text'), tabName, assistant: '', log: null };
    expect(textOf(writePage(page))).toContain(`We checked the chatbot on ${expected}`);
  });

  test('has the headline of Home where checks have met the goal and a judge graded the rest', () => {
    const page = { ...fullPage('Text', { status: 'meets', basis: 'judge', read: 0 }), missedGoals: [] };
    expect(textOf(writePage(page))).toContain('none read in review Ready ');
  });

  test('does not call a figure the judge’s once labels have begun to correct it', () => {
    const words = textOf(writePage(fullPage('Text', { status: 'unconfirmed', basis: 'judge', read: 5 })));
    expect(words).toMatch(/judge and the review so far, 56 in 100 answers pass.* 56% passed, partly checked/);
  });

  test('gives the true reason when every call failed', () => {
    const page = { ...fullPage('Text', { basis: 'nothing', rows: 300, read: 0 }), missedGoals: [] };
    expect(textOf(writePage(page))).toContain('Not ready No question got an answer.');
  });

  test('drops lesser parts of a full page, and keeps its examples readable', () => {
    const example = {
      row: 2,
      question: 'I bought a jacket in the sale, so will the refund go to my card?',
      answer: 'Yes, all refunds go back to the card that you paid with.',
      right: { from: 'sources', text: 'Items that were bought in a sale are refunded as store credit.' },
      why: { from: 'judge', text: 'The policy gives store credit for these.' },
    };
    const fixes = Array(3).fill({ kind: 'topic', subject: 'Refunds', owner: 'answer', count: 4, examples: [example] });
    const wordsWith = (comment) => textOf(writePage({ ...fullPage('Sale items'), twins: null, fixes, comment }));
    const [ordinary, fullest] = [wordsWith(''), wordsWith('We wait. '.repeat(30))];
    for (const words of [ordinary, fullest])
      for (const text of ['will the refund go to my', example.answer, example.right.text])
        expect(words).toContain(text);
    expect([ordinary.includes('By topic'), fullest.includes('By topic')]).toEqual([true, false]);
  });

  test('keeps what was fixed beside three fixes and the gaps, unless a comment needs the room', () => {
    const full = fullPage('Leave');
    const month = { ...full, missedGoals: [], twins: null, topics: [], comment: '' };
    expect(textOf(writePage(month))).toContain('Fixed since last time');
    expect(textOf(writePage({ ...month, comment: 'Better.' }))).not.toContain('Fixed since last time');
  });

  test('says when a comment is cut short', () => {
    expect([60, 61].map((words) => writePage(fullPage('word '.repeat(words))).notices.length)).toEqual([0, 1]);
  });
});
