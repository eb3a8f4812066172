// The one page's data without the names that no column lists.
import type { PageData } from '../../src/app/api.ts';
import { mapExampleTexts } from '../../src/metrics/examples.ts';
import type { ThemeId } from '../../src/metrics/theme-groups.ts';
import { clearestFirst, nameHider, textsOfExample } from './likely-names.ts';
import { readable } from './stand-ins.ts';
import type { Words } from './words.ts';

/** Each fix keeps one example. The name of the tab or of the assistant is left out if it may hold a person's. */
export function withoutNames(page: PageData, say: Words): PageData & { guesses: string[] } {
  const { tabName, assistant, comment, fixes, fixed, gaps, topics, missedGoals } = page;
  const texts = [
    comment,
    ...gaps.subjects.map(({ example }) => example),
    ...fixes.flatMap(({ examples }) => examples.flatMap(textsOfExample)),
  ];
  const hider = nameHider(texts, page.wordUses);
  const prose = (text: string): string => readable(hider.prose(text), say);
  const tried = (text: string): string => readable(hider.unshown(text), say);
  const heading = (text: string): string => readable(hider.heading(text), say);
  const subject = (theme: ThemeId): string => readable(hider.subject(theme), say);
  const unlessNamed = (name: string, hide: typeof prose): string =>
    hide(name) === name && !name.includes('[NAME_') ? readable(name, say) : '';
  return {
    ...page,
    tabName: unlessNamed(tabName, hider.prose),
    assistant: unlessNamed(assistant, hider.heading),
    comment: prose(comment),
    missedGoals: missedGoals.map((goal) => ({ ...goal, category: heading(goal.category) })),
    topics: topics.map((topic) => ({ ...topic, name: heading(topic.name) })),
    gaps: {
      ...gaps,
      subjects: gaps.subjects.map((gap) => ({ ...gap, name: heading(gap.name), example: prose(gap.example) })),
    },
    fixes: fixes.map((fix) => ({
      ...fix,
      subject: subject(fix),
      examples: clearestFirst(fix.examples.map((whole) => ({ whole, example: mapExampleTexts(whole, tried) })))
        .slice(0, 1)
        .map(({ whole }) => mapExampleTexts(whole, prose)),
    })),
    fixed: fixed.map((theme) => ({ ...theme, subject: subject(theme) })),
    guesses: hider.guesses,
  };
}
