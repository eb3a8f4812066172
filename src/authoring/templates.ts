import type { Grid } from '../base/grid.ts';
import { type Role, roleName } from '../cases/roles.ts';
import type { TypedSettings } from '../records/settings.ts';
import { agentRows } from './agent.ts';
import { documentAssistantRows } from './document-assistant.ts';
import { HANDBOOK, HR_INSTRUCTIONS } from './hr-handbook.ts';
import { HR_QUESTIONS } from './hr-questions.ts';
import { MEDIA_INSTRUCTIONS, mediaPlanningRows } from './media-planning.ts';
import { TICKET_INSTRUCTIONS, TICKET_RUBRIC, ticketRows } from './tickets.ts';

export interface Template {
  tabName: string;
  grid: Grid;
  settings: TypedSettings;
}

const headers = (...roles: Role[]): string[] => roles.map(roleName);

function blank(): Template {
  return {
    tabName: 'Questions',
    grid: [
      headers(
        'id',
        'question',
        'rubric',
        'answer',
        'verdict',
        'expertVerdict',
        'why',
        'status',
        'expertNote',
        'reference',
        'sources',
      ),
    ],
    settings: {},
  };
}

function hrExample(): Template {
  const rows = HR_QUESTIONS.map(({ question, rubric, topic, type, answer = '', label }, index) => [
    `Q${index + 1}`,
    question,
    rubric.join('\n'),
    answer,
    '',
    label?.[0] ?? '',
    '',
    '',
    label ? `Model-labelled example: ${label[1]}` : '',
    type,
    topic,
    HANDBOOK[topic],
  ]);
  return {
    tabName: 'HR assistant',
    grid: [
      [
        ...headers('id', 'question', 'rubric', 'answer', 'verdict', 'expertVerdict', 'why', 'status', 'expertNote'),
        'Type',
        'Topic',
        ...headers('sources'),
      ],
      ...rows,
    ],
    settings: {
      answerSource: 'model',
      instructions: HR_INSTRUCTIONS,
      summaryNote:
        'The handbook in this example is invented, and its expert verdicts are model-labelled: no person gave them.',
    },
  };
}

/** Rows of cells by header, with Catchrate's columns after the first `lead` of their own. */
function gridOf(rows: readonly Record<string, string>[], lead: number): Grid {
  const own = Object.keys(rows[0] ?? {});
  const all = [
    ...own.slice(0, lead),
    ...headers('answer', 'verdict', 'expertVerdict', 'why', 'status', 'expertNote'),
    ...own.slice(lead).filter((header) => header !== roleName('answer')),
  ];
  return [
    [...headers('id'), ...all],
    ...rows.map((row, index) => [`Q${index + 1}`, ...all.map((header) => row[header] ?? '')]),
  ];
}

function mediaPlanning(): Template {
  const summaryNote = 'The prices and rules in this example are invented.';
  return {
    tabName: 'Media planning',
    grid: gridOf(mediaPlanningRows(), 3),
    settings: {
      answerSource: 'model',
      instructions: MEDIA_INSTRUCTIONS,
      shownColumns: 'Domain\nMarket\nDate',
      summaryNote,
    },
  };
}

function tickets(): Template {
  const summaryNote = 'The tickets in this example are invented, and their queues are model-labelled.';
  return {
    tabName: 'Tickets',
    grid: gridOf(ticketRows(), 2),
    settings: { answerSource: 'model', instructions: TICKET_INSTRUCTIONS, sharedRubric: TICKET_RUBRIC, summaryNote },
  };
}

function recorded(tabName: string, rows: readonly Record<string, string>[]): Template {
  const summaryNote = 'Everything in this example is invented and model-written, its faults included.';
  return { tabName, grid: gridOf(rows, 2), settings: { answerSource: 'pasted', summaryNote } };
}

const documentAssistant = (): Template => recorded('Document assistant', documentAssistantRows());
const agent = (): Template => recorded('Agent', agentRows());

export const TEMPLATES = { blank, hrExample, mediaPlanning, tickets, documentAssistant, agent };

export type TemplateName = keyof typeof TEMPLATES;
