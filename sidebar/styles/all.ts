import again from '../again/again.css';
import compare from '../compare/compare.css';
import fix from '../fix/fix.css';
import handbook from '../handbook/handbook.css';
import checklist from '../home/checklist.css';
import checksChart from '../home/checks-chart.css';
import home from '../home/home.css';
import lines from '../home/lines.css';
import statusCard from '../home/status-card.css';
import topThemes from '../home/top-themes.css';
import change from '../results/change.css';
import review from '../review/review.css';
import share from '../share/share.css';
import twins from '../twins/twins.css';
import base from './base.css';
import buttons from './buttons.css';
import fields from './fields.css';
import figures from './figures.css';
import frame from './frame.css';
import launch from './launch.css';
import notices from './notices.css';

/** The order matters: a screen adjusts the shared rules, and Home's steps and themes adjust `lines`. */
export const STYLES = [
  base,
  buttons,
  frame,
  fields,
  notices,
  launch,
  figures,
  home,
  statusCard,
  change,
  lines,
  checklist,
  topThemes,
  checksChart,
  twins,
  handbook,
  review,
  compare,
  again,
  fix,
  share,
].join('');
