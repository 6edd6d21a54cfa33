import { sampleCorrelation, sampleRankCorrelation } from 'simple-statistics';

function canCorrelate(x: readonly number[], y: readonly number[]): boolean {
  return x.length >= 3 && [x, y].every((values) => values.some((value) => value !== values[0]));
}

/** Null with fewer than three pairs, or where one side never varies. */
export function pearson(x: readonly number[], y: readonly number[]): number | null {
  return canCorrelate(x, y) ? sampleCorrelation([...x], [...y]) : null;
}

/** Tied values share the mean of their ranks. Null as for `pearson`. */
export function spearman(x: readonly number[], y: readonly number[]): number | null {
  return canCorrelate(x, y) ? sampleRankCorrelation([...x], [...y]) : null;
}
