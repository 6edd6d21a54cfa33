import { mean, variance } from 'simple-statistics';
import { allEqual, unmeasured, type Measure } from './measure.ts';

/**
 * Cohen's kappa with quadratic weights, over the scores that two raters gave to the same things.
 * The squared difference expected by chance is var(a) + var(b) + (mean(a) − mean(b))².
 */
export function weightedKappa(pairs: readonly (readonly [number, number])[]): Measure {
  if (pairs.length < 2) return unmeasured('Too few ratings: these raters share fewer than two outputs.');
  const first = pairs.map(([score]) => score);
  const second = pairs.map(([, score]) => score);
  if (allEqual(first) && allEqual(second)) {
    return unmeasured('Neither rater varied their scores, so agreement cannot be told from chance.');
  }
  const observed = mean(pairs.map(([a, b]) => (a - b) ** 2));
  const expected = variance(first) + variance(second) + (mean(first) - mean(second)) ** 2;
  return { value: 1 - observed / expected };
}
