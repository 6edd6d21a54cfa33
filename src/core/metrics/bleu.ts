import { COLUMNS, MAX_ORDER, NgramTable } from './ngram-table.ts';
import type { Token } from './vocabulary.ts';

const [MATCHED, TOTAL, REFERENCE_LENGTH] = [0, MAX_ORDER, 2 * MAX_ORDER];
export const BLEU_WIDTH = 2 * MAX_ORDER + 1;

const [OUTPUT, REFERENCE, MOST_IN_A_REFERENCE] = [0, 1, 2];
const table = new NgramTable();

/** Of two references equally far from the output's length, the shorter counts. */
function closestLength(length: number, references: Token[][]): number {
  let closest = Infinity;
  for (const reference of references) {
    const gain = Math.abs(closest - length) - Math.abs(reference.length - length);
    if (gain > 0 || (gain === 0 && reference.length < closest)) closest = reference.length;
  }
  return closest;
}

/** Adds one item to `counts`, from index `at`. The tokens keep their case. */
export function countBleu(counts: Float64Array, at: number, output: Token[], references: Token[][]): void {
  table.reset(output.length);
  table.add(output, OUTPUT);
  const cells = table.counts;
  for (const reference of references) {
    table.add(reference, REFERENCE, true);
    for (let cell = COLUMNS; cell <= table.size * COLUMNS; cell += COLUMNS) {
      const most = cell + MOST_IN_A_REFERENCE;
      cells[most] = Math.max(cells[most]!, cells[cell + REFERENCE]!);
      cells[cell + REFERENCE] = 0;
    }
  }
  for (let row = 1; row <= table.size; row++) {
    const order = table.orders[row]!;
    const inOutput = cells[row * COLUMNS + OUTPUT]!;
    counts[at + TOTAL + order]! += inOutput;
    counts[at + MATCHED + order]! += Math.min(inOutput, cells[row * COLUMNS + MOST_IN_A_REFERENCE]!);
  }
  counts[at + REFERENCE_LENGTH]! += closestLength(output.length, references);
}

/** Corpus BLEU (Papineni et al. 2002) with sacreBLEU's default, exponential, smoothing. */
export function bleuFrom(counts: Float64Array, at: number): number {
  if (counts[at + MATCHED] === 0) return 0;
  let logPrecision = 0;
  let smoothed = 1;
  for (let order = 0; order < MAX_ORDER; order++) {
    const total = counts[at + TOTAL + order]!;
    if (total === 0) return 0;
    const matched = counts[at + MATCHED + order]!;
    if (matched === 0) smoothed /= 2;
    logPrecision += Math.log((matched || smoothed) / total);
  }
  const logBrevity = Math.min(0, 1 - counts[at + REFERENCE_LENGTH]! / counts[at + TOTAL]!);
  return 100 * Math.exp(logBrevity + logPrecision / MAX_ORDER);
}
