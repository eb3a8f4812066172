import { NAMES_FOUND } from '../names-found.ts';
import type { Declarations } from '../setting-declarations.ts';
import { filledLines, list, parseText } from '../setting-kinds.ts';
import { MASKING } from '../special-settings.ts';

/** What is masked. */
export const PRIVACY = {
  masksPersonalData: {
    label: 'Mask personal data',
    help: '"providers" gives models stand-ins for personal data. "yes" gives them to your chatbot too. Only "off" sends everything as it is written.',
    ...MASKING,
    options: { providers: 'For providers', yes: 'For providers and my chatbot', off: 'Off' },
    run: { part: 'policy', header: 'Masked' },
    form: {
      section: 'privacy',
      hint: 'What Catchrate can find goes out as stand-ins, and is put back in the reply. That does not make a text anonymous.',
    },
    isCarried: true,
  },
  wordsToMask: {
    label: 'Also mask',
    help: 'Names and other words to mask, one a line. Those in a column such as Employee or User are masked already.',
    ...list((typed) => filledLines(parseText(typed).replace(/[,;]/g, '\n'))),
    form: { section: 'privacy', lines: 3 },
    isCarried: true,
  },
  notNames: {
    label: 'Not names',
    help: 'Words that the shared pages show although they look like names, one a line.',
    ...list(filledLines),
    isCarried: true,
  },
  namesFound: {
    label: 'Names found',
    help: 'Names that the rows mention. They stay masked if the column that gave them away is deleted. Catchrate keeps this up to date.',
    ...NAMES_FOUND,
    isCarried: true,
  },
} satisfies Declarations;
