import type { Tone } from '../report/sentences.ts';

export const INK = '#202124';
export const FAINT_INK = '#5f6368';
export const ACCENT = '#1a73e8';
export const RULE = '#dadce0';
export const HEADER_FILL = '#f1f3f4';

export const TONES: Record<Tone | 'action', { ink: string; fill: string }> = {
  good: { ink: '#137333', fill: '#e6f4ea' },
  bad: { ink: '#a50e0e', fill: '#fce8e6' },
  caution: { ink: '#7a4f01', fill: '#fef7e0' },
  action: { ink: '#174ea6', fill: '#e8f0fe' },
};
