import { readRubric } from '../judge/rubric.ts';
import type { CaseInputs } from '../records/setup.ts';

// What makes a criterion hard to judge by. These go by English words, and by digits.

export type CriterionFault = 'vague' | 'scale' | 'yesIsBad' | 'guidance';

const SCALE =
  /\bscale\b|^(?:rate|score|grade)\b|\b(?:rating|score|stars|points)\b.*\b[01] ?(?:-|–|to) ?(?:3|4|5|7|10|100)\b|\bout of (?:5|10|100)\W*$|\b[01] ?(?:-|–|to) ?(?:5|10)\)?\W*$|^how (?:well|good|accurate|helpful|clear|relevant)\b/i;
const VAGUE =
  /^(?:(?:is|are|be|should|must|the|it|this|answer|response|reply|a|an|and|very|overall|of|gives|provides|has)\s+|(?:good|great|accura(?:te|cy)|helpful(?:ness)?|relevan(?:t|ce)|clear|clarity|appropriate|correct(?:ness)?|right|complete(?:ness)?|useful|high|quality|nice|proper|reasonable|ok|okay|fine|acceptable|makes sense)\b[,\s-]*)+(?:answer|response|information)?\W*$/i;
const FAULT =
  /\b(?:hallucinat\w*|toxic\w*|offensive|rude|incorrect|inaccurate|wrong|(?:any|factual|contains?|has|have) (?:errors?|mistakes?)|made.up|makes? (?:things )?up|invents?|fabricat\w*|leaks?|biased|misleading|harmful|off.topic)\b/i;
const NEGATION =
  /\b(?:not|no|never|nothing|none|neither|without|avoids?|free|refuses?|declines?|corrects?|says|explains|points out|warns|tells|flags|notices|if)\b|n['’]t\b/i;
const LONGEST_VAGUE = 80;
const MOST_WORDS = 35;

export function faultOf(criterion: string, hasReference: boolean): CriterionFault | null {
  if (SCALE.test(criterion.slice(0, 400))) return 'scale';
  if (criterion.split(/\s+/).length > MOST_WORDS || (criterion.match(/[.!?]\s+\p{Lu}/gu) ?? []).length > 1)
    return 'guidance';
  if (FAULT.test(criterion) && !NEGATION.test(criterion)) return 'yesIsBad';
  // Beside a reference, "is correct" has something to be held against.
  const isAnchored = hasReference && /correct|accura|right/i.test(criterion);
  return criterion.length <= LONGEST_VAGUE && VAGUE.test(criterion) && !isAnchored ? 'vague' : null;
}

export function rubricFaults({ rubric, reference }: Pick<CaseInputs, 'rubric' | 'reference'>): CriterionFault[] {
  return readRubric(rubric).flatMap((criterion) => faultOf(criterion, reference !== '') ?? []);
}
