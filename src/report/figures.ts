import type { Calibration } from '../metrics/calibration.ts';
import type { Rates } from '../results/counts.ts';
import type { Rate } from '../stats/rate.ts';
import { agreementRemark } from './judge-sentences.ts';

/** A rate with the words that go with it, wherever it is shown. */
export interface Figure {
  name: string;
  rate: Rate;
  /** What it counts or, when there is nothing to count, why not. */
  meaning: string;
}

function figure(name: string, rate: Rate, meaning: string, whenEmpty: string): Figure {
  return { name, rate, meaning: rate.n > 0 ? meaning : whenEmpty };
}

export function rateFigures({ confirmedSuccess, quality, availability }: Rates): Figure[] {
  const noRows = 'There are no rows yet.';
  if (quality.n === confirmedSuccess.n && quality.n > 0) {
    return [
      {
        name: 'Confirmed success',
        rate: confirmedSuccess,
        meaning: 'Rows that passed. Every row was answered and judged.',
      },
    ];
  }
  return [
    figure(
      'Confirmed success',
      confirmedSuccess,
      'Rows that passed, out of all rows. Errors count against it.',
      noRows,
    ),
    figure('Quality', quality, 'Rows that passed, out of those that were judged.', 'No row has been judged yet.'),
    figure('Availability', availability, 'Rows that got an answer, out of all rows.', noRows),
  ];
}

export function judgeFigures(calibration: Calibration): Figure[] {
  return [
    figure(
      'Catch rate',
      calibration.catchRate,
      'Bad answers that the judge caught.',
      'The expert has not failed any judged answer.',
    ),
    figure(
      'Pass-through',
      calibration.passThrough,
      'Good answers that the judge let through.',
      'The expert has not passed any judged answer.',
    ),
    figure(
      'Agreement',
      calibration.agreement,
      `Same verdict. ${agreementRemark(calibration)}`.trim(),
      'No row has both verdicts.',
    ),
  ];
}
