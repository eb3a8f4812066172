import { clip, oneLine } from '../base/words.ts';
import type { ColumnChoices } from './columns.ts';
import { choiceNames } from './columns.ts';
import { isBareAnswerHeader } from './header-words.ts';
import type { Role } from './roles.ts';
import { headerKey } from './roles.ts';
import type { Reading, Table } from './table.ts';
import { isUnticked, looksLikeCheckboxes } from './verdict-words.ts';

/** A way to read the tab, as the settings that it amounts to. */
export interface Reply {
  text: string;
  columns?: ColumnChoices;
  untickedBoxes?: Reading['untickedBoxes'];
}

/** Something that the tab alone cannot settle. Until she does, the first option holds. */
export interface Doubt {
  kind: 'answer' | 'target' | 'verdict' | 'boxes';
  question: string;
  /** What was assumed, for where she cannot be asked. */
  assumption: string;
  /** The start of a cell in that column. */
  sample: string;
  options: Reply[];
}

/** Her reply is kept as a choice of columns, and a column that she has chosen raises no doubt. */
export function doubtsAbout(table: Table, sharedRubric: string): Doubt[] {
  const { headers, columns, cases, reading } = table;
  if (reading.headerWords === 'basic') return [];
  const names = choiceNames(headers);
  const headerOf = (role: Role): string => names[columns[role] ?? -1] ?? '';
  const isFilled = (role: Role): boolean => cases.some((row) => row[role] !== '');
  const isOpen = (role: Role): boolean => isFilled(role) && reading.columns[role] === undefined;
  const sampleOf = (role: Role): string => clip(oneLine(cases.find((row) => row[role] !== '')?.[role] ?? ''), 160);
  const [answer, target, verdict] = [headerOf('answer'), headerOf('reference'), headerOf('verdict')];
  const isUntouched = columns.status === undefined && columns.why === undefined;
  const isAlone =
    columns.question !== undefined &&
    !sharedRubric &&
    !(['rubric', 'reference', 'verdict', 'expertVerdict', 'expectedSource', 'expectedTools'] as const).some(headerOf);
  const isModelAnswer = headerKey(answer) === 'modelanswer' && columns.reference === undefined;
  const boxes = (['expertVerdict', 'verdict'] as const).find((role) => {
    const texts = cases.map((row) => row[role]);
    return looksLikeCheckboxes(texts) && texts.some(isUnticked);
  });

  const doubts: (Doubt | false)[] = [
    isOpen('answer') &&
      isUntouched &&
      (isModelAnswer || (isAlone && isBareAnswerHeader(answer))) && {
        kind: 'answer',
        question: `What is in the column “${answer}”?`,
        assumption: `“${answer}” is read as the assistant’s answers. If it holds the right answers, make it the Reference.`,
        sample: sampleOf('answer'),
        options: [
          { text: 'What the assistant said', columns: { answer } },
          { text: 'The right answers', columns: { reference: answer, answer: '' } },
        ],
      },
    isOpen('reference') &&
      headerKey(target) === 'target' && {
        kind: 'target',
        question: `What is in the column “${target}”?`,
        assumption: `“${target}” is read as the right answers. If it says what a good answer must do, make it the Rubric.`,
        sample: sampleOf('reference'),
        options: [
          { text: 'The right answers', columns: { reference: target } },
          { text: 'What a good answer must do', columns: { rubric: target, reference: '' } },
          { text: 'Something else', columns: { reference: '' } },
        ],
      },
    isOpen('verdict') &&
      isUntouched &&
      !isFilled('expertVerdict') && {
        kind: 'verdict',
        question: `Who gave the verdicts in the column “${verdict}”?`,
        assumption: `“${verdict}” is read as a judge’s verdicts. If a person gave them, make it the Expert verdict.`,
        sample: '',
        options: [
          { text: 'A model or a program', columns: { verdict } },
          { text: 'A person', columns: { expertVerdict: verdict, verdict: '' } },
        ],
      },
    boxes !== undefined &&
      reading.untickedBoxes === '' && {
        kind: 'boxes',
        question: `In the column “${headerOf(boxes)}”, what does an unticked box, or FALSE, mean?`,
        assumption: `In “${headerOf(boxes)}”, FALSE or an unticked box is read as a fail, though it may mean that nobody has looked.`,
        sample: '',
        options: [
          { text: 'The answer is bad', untickedBoxes: 'fail' },
          { text: 'Nobody has looked yet', untickedBoxes: 'blank' },
        ],
      },
  ];
  return doubts.flatMap((doubt) => doubt || []);
}
