import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { count, percent } from '../../src/base/words.ts';
import type { Theme } from '../../src/metrics/themes.ts';
import { diagnosisSentences } from '../../src/report/parts-report.ts';
import { STATE_NAMES } from '../../src/report/theme-sentences.ts';
import { type FiguresProps, GoTo } from '../common/controls.tsx';
import { Tools } from '../common/tools.tsx';
import { ForTheHandbook } from '../handbook/for-the-handbook.tsx';
import { currentResult } from '../home/shared-result.ts';
import { VendorList } from '../share/vendor-list.tsx';
import { Cards } from './cards.tsx';
import { FindCauses } from './find-causes.tsx';
import { themeTitle } from './theme-title.ts';

const OWNERS = {
  search: 'For whoever built the chatbot: its search',
  answer: 'For whoever built the chatbot: its answers',
  handbook: 'For you: the handbook',
  rubric: 'For you: the rubric (what each answer must do)',
};

const STATE_TONES = { new: 'caution', still: 'still', back: 'bad' };

/** What to fix first: the failed rows as a few themes, of which one at a time opens as cards. */
export function FixView(props: FiguresProps): JSX.Element {
  const { summary, areVerdictsHidden } = props.overview;
  useEffect(() => {
    if (!areVerdictsHidden) props.session.fixesSeenFor = currentResult(summary);
  });
  if (areVerdictsHidden)
    return (
      <>
        <p>These would give the judge’s verdicts away, so they wait until the review is over.</p>
        <GoTo session={props.session} view="review" kind="primary" name="Go to your check" />
      </>
    );
  const { themes, fixedThemes } = summary;
  const diagnosis = diagnosisSentences(summary).join(' ');
  return (
    <>
      {themes.length === 0 && <NothingToFix {...props} />}
      <ul class="themes">
        {themes.map((theme) => (
          <ThemeItem key={theme.name} {...props} theme={theme} />
        ))}
        {fixedThemes.map((theme) => (
          <li key={`fixed ${theme.name}`} class="mended">
            <bdi>{themeTitle(theme, theme.question ?? '')}</bdi> <span class="badge good">fixed</span>
            <p class="hint">{count(theme.count, 'row')} last time</p>
          </li>
        ))}
      </ul>
      <FindCauses {...props} />
      {diagnosis && <p class="hint">{diagnosis}</p>}
      <Tools
        session={props.session}
        tools={{ handbook: <ForTheHandbook {...props} />, vendor: themes.length > 0 && <VendorList {...props} /> }}
      />
    </>
  );
}

function NothingToFix({ session, overview: { summary } }: FiguresProps): JSX.Element {
  const { basis, labelsLeft } = summary.decision;
  const [view, name] =
    basis === 'nothing'
      ? (['answers', 'Get the answers judged'] as const)
      : labelsLeft > 0
        ? (['review', 'Read some yourself'] as const)
        : (['share', 'Make a page to share'] as const);
  return (
    <>
      <p>{basis === 'nothing' ? 'No answer has been judged yet.' : 'No answer is known to be bad.'}</p>
      <GoTo session={session} view={view} kind="primary" name={name} />
    </>
  );
}

function ThemeItem({ session, overview: { summary }, theme }: FiguresProps & { theme: Theme }): JSX.Element {
  const { name, kind, count: rows, share, owner, state } = theme;
  const isOpen = session.theme.value === name;
  const item = useRef<HTMLLIElement>(null);
  const showTop = (): void => item.current?.scrollIntoView({ block: 'start' });
  const toggle = (): void => {
    session.news.value = [];
    session.theme.value = isOpen ? null : name;
  };
  return (
    <li ref={item}>
      <h3 class="tool">
        <button type="button" aria-expanded={isOpen} onClick={toggle}>
          <span>
            <strong dir="auto">{themeTitle(theme, theme.example.question)}</strong>
            <span>
              {count(rows, kind === 'noAnswer' ? 'question' : 'answer')}
              {share > 0 && `, ${percent(share)} of ${summary.hasTraffic ? 'real traffic' : 'all'}`}{' '}
              {state && <span class={`badge ${STATE_TONES[state]}`}>{STATE_NAMES[state]}</span>}
            </span>
            {kind !== 'rest' && <span class="hint">{OWNERS[owner]}</span>}
          </span>
        </button>
      </h3>
      {isOpen && <Cards session={session} theme={theme} onShown={showTop} />}
    </li>
  );
}
