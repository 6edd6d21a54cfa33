/** A statistic, or the sentence that says why there is none. */
export type Measure = { value: number } | { value: null; reason: string };

export function unmeasured(reason: string): Measure {
  return { value: null, reason };
}

export function allEqual(scores: readonly number[]): boolean {
  return scores.every((score) => score === scores[0]);
}
