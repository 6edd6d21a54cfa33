import { alpha } from './alpha.ts';
import { weightedKappa } from './kappa.ts';
import { unmeasured, type Measure } from './measure.ts';
import { habitsOf, type Habit } from './z-scores.ts';

/** One rater's score for one thing, on one criterion. A rater scores a unit at most once. */
export interface Score {
  unit: string;
  rater: string;
  score: number;
}

interface RaterPair {
  first: string;
  second: string;
  items: number;
  kappa: Measure;
}

export interface Agreement {
  /** Units with two ratings or more: the others say nothing about agreement. */
  items: number;
  raters: number;
  ratings: number;
  alphaInterval: Measure;
  alphaOrdinal: Measure;
  /** Pairs with a unit in common. Empty above `MAX_PAIRED_RATERS`. */
  pairs: RaterPair[];
  habits: Habit[];
}

/** Pairs grow with the square of the raters, and a crowd's pairs share too little to be worth listing. */
export const MAX_PAIRED_RATERS = 100;

export function agreementOf(scores: readonly Score[]): Agreement {
  const units = [...Map.groupBy(scores, ({ unit }) => unit).values()].filter((unit) => unit.length > 1);
  const values = units.map((unit) => unit.map(({ score }) => score));
  const habits = habitsOf(scores);
  const alone = habits.length === 1 ? unmeasured('There is only one rater, and agreement needs two.') : null;
  const raters = habits.map(({ rater }) => rater);
  return {
    items: units.length,
    raters: raters.length,
    ratings: scores.length,
    alphaInterval: alone ?? alpha(values, 'interval'),
    alphaOrdinal: alone ?? alpha(values, 'ordinal'),
    pairs: raters.length > MAX_PAIRED_RATERS ? [] : pairsOf(units, raters),
    habits,
  };
}

function pairsOf(units: Score[][], raters: string[]): RaterPair[] {
  const order = new Map(raters.map((rater, index) => [rater, index]));
  const shared = raters.map(() => raters.map((): [number, number][] => []));
  for (const unit of units) {
    for (const a of unit) {
      for (const b of unit) {
        const [first, second] = [order.get(a.rater)!, order.get(b.rater)!];
        if (first < second) shared[first]![second]!.push([a.score, b.score]);
      }
    }
  }
  return shared
    .flatMap((row, first) =>
      row.map((scores, second) => ({
        first: raters[first]!,
        second: raters[second]!,
        items: scores.length,
        kappa: weightedKappa(scores),
      })),
    )
    .filter(({ items }) => items > 0);
}
