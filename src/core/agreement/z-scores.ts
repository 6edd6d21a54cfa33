import { mean, standardDeviation } from 'simple-statistics';
import { allEqual } from './measure.ts';

/** How one rater uses a scale. */
export interface Habit {
  rater: string;
  ratings: number;
  mean: number;
  deviation: number;
}

export function habitsOf(scores: readonly { rater: string; score: number }[]): Habit[] {
  return [...Map.groupBy(scores, ({ rater }) => rater)]
    .map(([rater, own]) => {
      const values = own.map(({ score }) => score);
      const deviation = allEqual(values) ? 0 : standardDeviation(values);
      return { rater, ratings: values.length, mean: mean(values), deviation };
    })
    .sort((a, b) => a.rater.localeCompare(b.rater, 'en', { numeric: true }));
}

/** Takes a rater's strictness and spread out of a score. A rater who never varies has no z-scores. */
export function zScore(score: number, habit: Habit): number | null {
  return habit.deviation === 0 ? null : (score - habit.mean) / habit.deviation;
}
