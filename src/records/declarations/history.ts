import { PAST_CHECKS } from '../past-checks.ts';
import { PERIOD } from '../periods.ts';
import type { Declarations } from '../setting-declarations.ts';
import { filledLines, list, oneOf, PROSE } from '../setting-kinds.ts';
import { THEMES } from '../themes.ts';
import { TWIN_COMPARISONS } from '../twins.ts';

/** What is kept from one check to the next. */
export const HISTORY = {
  period: {
    label: 'Period',
    help: 'Which chat log this tab is a period of, and its figures for the next one. Catchrate keeps this up to date. Clear it to compare the tab with no other.',
    ...PERIOD,
  },
  themes: {
    label: 'Themes',
    help: 'What there is to fix, and how it stood at the last check. Catchrate keeps this up to date. Clear it to have the themes found afresh.',
    ...THEMES,
  },
  putFirst: {
    label: 'Put first',
    help: 'Clear it to order what to fix by size again.',
    ...list(filledLines),
  },
  twinsCompared: {
    label: 'Twins compared',
    help: 'Catchrate keeps this up to date. Clear it to have them compared afresh.',
    ...TWIN_COMPARISONS,
  },
  twinsDismissed: {
    label: 'Twins dismissed',
    help: 'Clear it to see their differences again.',
    ...list(filledLines),
  },
  riskContacts: {
    label: 'Risk contacts',
    help: 'Offered when you add risky questions. Change them there.',
    ...list(filledLines),
  },
  checkEvery: {
    label: 'Check every',
    help: '"week", "2 weeks", "month" or "3 months". Leave blank to go by your latest checks.',
    ...oneOf(['', 'week', '2 weeks', 'month', '3 months']),
  },
  pastChecks: {
    label: 'Checks so far',
    help: 'Catchrate keeps this up to date. Delete a line to take it off the chart.',
    ...PAST_CHECKS,
  },
  sharedResult: {
    label: 'Result last shared',
    help: 'Catchrate keeps this up to date.',
    ...PROSE,
  },
  summaryNote: {
    label: 'Note for the summary',
    help: 'Printed on the Summary tab, and on the page that you share.',
    ...PROSE,
  },
} satisfies Declarations;
