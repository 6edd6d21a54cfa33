import type { Difference, Interval } from '../statistics/bootstrap.ts';
import type { Measure } from './scoreboard.ts';

export const NO_FIGURE = '–';

export const measureTitles: Record<Measure, string> = {
  sari: 'SARI',
  seriousShare: 'Serious findings',
  bleu: 'BLEU',
  fkgl: 'FKGL',
};

export function fixed(value: number | null | undefined, digits = 2): string {
  if (value === null || value === undefined) return NO_FIGURE;
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

/** A few faults among very many outputs must not read as none. */
export function percent(share: number | null): string {
  if (share === null) return NO_FIGURE;
  return share > 0 && share < 0.0005 ? '<0.1%' : `${fixed(100 * share, 1)}%`;
}

export function measureText(measure: Measure, value: number | null): string {
  return measure === 'seriousShare' ? percent(value) : fixed(value);
}

export function intervalText(measure: Measure, { low, high }: Interval): string {
  const scale = measure === 'seriousShare' ? 100 : 1;
  return `[${fixed(scale * low, 1)}, ${fixed(scale * high, 1)}]`;
}

function isSignificant({ p }: Difference): boolean {
  return p < 0.05;
}

export function differenceText(measure: Measure, test: Difference): string {
  const size = measure === 'seriousShare' ? `${fixed(100 * test.difference, 1)} pts` : fixed(test.difference);
  return `${test.difference > 0 ? '+' : ''}${size}${isSignificant(test) ? '*' : ''}`;
}

export function pText({ p }: Difference): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
}
