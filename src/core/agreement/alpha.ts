import { sumNthPowerDeviations } from 'simple-statistics';
import { allEqual, unmeasured, type Measure } from './measure.ts';

type Units = readonly (readonly number[])[];

/**
 * Krippendorff's alpha. A unit holds the scores that one thing was given; missing ones are left out.
 *
 * The squared differences over all pairs of m scores add up to m times their squared deviations, so no
 * coincidence matrix is needed, and time does not depend on the number of distinct scores.
 */
export function alpha(units: Units, level: 'interval' | 'ordinal'): Measure {
  const pairable = units.filter((unit) => unit.length > 1);
  if (pairable.length < 2) {
    return unmeasured('Too few ratings: agreement needs at least two outputs that were each rated twice.');
  }
  if (allEqual(pairable.flat())) {
    return unmeasured('Every score is the same, so agreement cannot be told from chance.');
  }
  const scored = level === 'ordinal' ? midranks(pairable) : pairable;
  const disagreement = (scores: readonly number[]): number =>
    (scores.length * sumNthPowerDeviations([...scores], 2)) / (scores.length - 1);
  const observed = scored.reduce((total, unit) => total + disagreement(unit), 0);
  return { value: 1 - observed / disagreement(scored.flat()) };
}

/** Krippendorff's ordinal distance between two scores is the difference of their midranks. */
function midranks(units: Units): Units {
  const counts = new Map<number, number>();
  for (const score of units.flat()) counts.set(score, (counts.get(score) ?? 0) + 1);
  const ranks = new Map<number, number>();
  let below = 0;
  for (const [score, count] of [...counts].sort(([a], [b]) => a - b)) {
    ranks.set(score, below + count / 2);
    below += count;
  }
  return units.map((unit) => unit.map((score) => ranks.get(score)!));
}
