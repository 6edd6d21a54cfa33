import type { ControlValues, Token } from './controls.ts';

export const STEP = 0.05;
export const LARGEST_VALUE = 2;
const STEPS_A_UNIT = 20;

export function roundToStep(value: number): number {
  // A ratio that is exactly a half step can fall just short of it in floating point.
  const steps = Math.round(value * STEPS_A_UNIT + 1e-9);
  return Math.min(LARGEST_VALUE, steps / STEPS_A_UNIT);
}

/**
 * What a model reads before the source, in training and at inference alike. `order` is the model's
 * own list of tokens; those without a value are left out.
 */
export function writePrefix(order: readonly Token[], values: ControlValues): string {
  const parts = order.flatMap((token) => {
    const value = values[token];
    return value === undefined ? [] : `${token}_${roundToStep(value).toFixed(2).replace(/0$/, '')}`;
  });
  return ['simplify:', ...parts].join(' ');
}
