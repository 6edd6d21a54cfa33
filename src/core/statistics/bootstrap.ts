import { quantileSorted } from 'simple-statistics';
import { seededRandom } from '../random.ts';

export interface Resampling {
  resamples: number;
  seed: number;
}

export const DEFAULT_RESAMPLING: Resampling = { resamples: 1000, seed: 1 };

export interface Interval {
  low: number;
  high: number;
}

export interface Difference extends Interval {
  difference: number;
  /** Two-sided. */
  p: number;
}

/** For each resample, how many times each of `size` rows is drawn. The array is reused. */
function* draws(size: number, { resamples, seed }: Resampling): Generator<Uint32Array> {
  const random = seededRandom(seed);
  const times = new Uint32Array(size);
  for (let resample = 0; resample < resamples; resample++) {
    times.fill(0);
    for (let draw = 0; draw < size; draw++) times[Math.floor(random() * size)]!++;
    yield times;
  }
}

function weightedSum(table: Float64Array, width: number, times: Uint32Array): Float64Array {
  const drawn: number[] = [];
  for (let row = 0; row < times.length; row++) if (times[row]! > 0) drawn.push(row);
  const sums = new Float64Array(width);
  // Four rows a pass: the time goes into reading and writing `sums`. A missing row weighs nothing.
  for (let at = 0; at < drawn.length; at += 4) {
    const [a, b, c, d] = [drawn[at]!, drawn[at + 1] ?? 0, drawn[at + 2] ?? 0, drawn[at + 3] ?? 0];
    const left = drawn.length - at;
    const timesA = times[a]!;
    const timesB = left > 1 ? times[b]! : 0;
    const timesC = left > 2 ? times[c]! : 0;
    const timesD = left > 3 ? times[d]! : 0;
    for (let column = 0; column < width; column++) {
      sums[column]! +=
        timesA * table[a * width + column]! +
        timesB * table[b * width + column]! +
        timesC * table[c * width + column]! +
        timesD * table[d * width + column]!;
    }
  }
  return sums;
}

/**
 * Resamples the rows of a table of counts, `width` numbers a row, and yields each resample's column
 * sums. The draws depend only on the seed and the number of rows, so tables of one length are paired.
 */
export function* resampleSums(
  table: Float64Array,
  width: number,
  resampling: Resampling,
): Generator<Float64Array> {
  for (const times of draws(table.length / width, resampling)) yield weightedSum(table, width, times);
}

/** The central 95% of a statistic's resampled values, or null if there are none. */
export function percentileInterval(values: readonly number[]): Interval | null {
  if (values.length === 0) return null;
  const sorted = values.toSorted((a, b) => a - b);
  return { low: quantileSorted(sorted, 0.025), high: quantileSorted(sorted, 0.975) };
}

/**
 * The 95% interval of any statistic of some rows. Resamples on which it is undefined (null) are left
 * out. Fewer than two rows have no interval.
 */
export function bootstrapInterval<Row>(
  rows: readonly Row[],
  statistic: (rows: Row[]) => number | null,
  { resamples, seed }: Resampling = DEFAULT_RESAMPLING,
): Interval | null {
  if (rows.length < 2) return null;
  const random = seededRandom(seed);
  const values = Array.from({ length: resamples }, () =>
    statistic(rows.map(() => rows[Math.floor(random() * rows.length)]!)),
  );
  return percentileInterval(values.filter((value) => value !== null));
}

/**
 * The paired bootstrap (Koehn 2004), from the difference between two runs and that difference on each
 * resample. `p` is twice the share of resamples on the rarer side of zero, so it agrees with the interval.
 */
export function pairedDifference(difference: number, resampled: readonly number[]): Difference | null {
  const interval = percentileInterval(resampled);
  if (!interval) return null;
  const notAbove = resampled.filter((value) => value <= 0).length;
  const notBelow = resampled.filter((value) => value >= 0).length;
  const p = Math.min(1, (2 * (Math.min(notAbove, notBelow) + 1)) / (resampled.length + 1));
  return { difference, ...interval, p };
}
