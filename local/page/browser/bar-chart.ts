import { createElement, type ReactElement } from 'react';

export interface BarChartData {
  title: string;
  width: number;
  height: number;
  colour: string;
  bars: { label: string; share: number }[];
}

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const PIXELS_PER_LETTER = 6.5;

const text = (key: string, content: string, attributes: object): ReactElement =>
  createElement('text', { key, fontSize: 12, fill: '#444', ...attributes }, content);
const rule = (tick: number, ends: object): ReactElement =>
  createElement('line', { key: `line ${tick}`, stroke: '#dadce0', ...ends });

function uprightBars({ width, height, colour, bars }: BarChartData): ReactElement[] {
  const [left, right, bottom] = [60, width - 20, height - 40];
  const y = (share: number): number => bottom - share * (bottom - 52);
  const step = (right - left) / bars.length;
  return [
    ...TICKS.flatMap((tick) => [
      rule(tick, { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      text(`tick ${tick}`, `${tick * 100}%`, { x: left - 8, y: y(tick) + 4, textAnchor: 'end' }),
    ]),
    ...bars.flatMap(({ label, share }, index) => [
      createElement('rect', {
        key: `bar ${index}`,
        x: left + (index + 0.2) * step,
        y: y(share),
        width: step * 0.6,
        height: bottom - y(share),
        fill: colour,
      }),
      text(`label ${index}`, label.slice(0, step / PIXELS_PER_LETTER), {
        x: left + (index + 0.5) * step,
        y: bottom + 18,
        textAnchor: 'middle',
      }),
    ]),
  ];
}

/** Stands in for Sheets' column chart, since Univer's are not open source. */
export function BarChart({ data }: { data?: unknown }): ReactElement {
  const chart = data as BarChartData;
  return createElement(
    'svg',
    {
      viewBox: `0 0 ${chart.width} ${chart.height}`,
      role: 'img',
      'aria-label': chart.title,
      style: { background: '#fff', fontFamily: 'Arial, sans-serif', pointerEvents: 'none' },
    },
    text('title', chart.title, { x: 16, y: 28, fontSize: 15 }),
    uprightBars(chart),
  );
}
