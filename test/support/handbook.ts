const filler = (chapter: number): string =>
  `Appendix ${chapter}\n${`Form F${chapter} is filed with the archive, which keeps it in cabinet ${chapter} for reference. `.repeat(32)}`;

/** Three rules among about forty pages of nothing. */
export function handbook(holidayDays = 25): string {
  return [
    `Holiday\nFull-time staff get ${holidayDays} days of paid holiday a year.\nUnused days expire on 31 March.`,
    ...Array.from({ length: 20 }, (_, index) => filler(index + 1)),
    'Sickness\n=Tell your manager by 10:00 on the first day that you are ill, and bring a note from a doctor after three days.',
    ...Array.from({ length: 20 }, (_, index) => filler(index + 21)),
    'Expenses\nMeals on a business trip are covered up to €45 a day, against receipts.',
  ].join('\n\n');
}

export const HANDBOOK_QUESTIONS = [
  ['Question', 'Rubric'],
  ['How much holiday do I get?', 'Says 25 days'],
  ['When must I tell my manager that I am ill?', 'Says by 10:00'],
  ['Are meals covered on a trip?', 'Says €45'],
  ['Xylophones?', 'Declines'],
];

export const SHORT_HANDBOOK = `# Holiday
Full-time staff get 25 days of paid holiday a year. Unused days expire on 31 March.
# Expenses
Meals on a business trip are covered up to €45 a day, against receipts.`;

/** Real answers with no rubric: a right one, a wrong one, one that the handbook lacks, and small talk. */
export const REPLIES = [
  ['Question', 'Assistant response'],
  ['How much holiday do I get?', 'You get 25 days of paid holiday a year.'],
  ['Are meals covered on a trip?', 'A wrong €60 a day is covered for meals.'],
  ['Any sabbaticals?', 'Sorry, the handbook does not say.'],
  ['Hi', 'Hello!'],
];
