import type { Analyser } from './analyser.ts';
import type { Pair } from './control.ts';
import { controls, type ControlValues, type Token } from './controls.ts';

/** Unrounded. No model is used that the wanted tokens do not need. */
export async function measurePairs(
  pairs: readonly Pair[],
  wanted: readonly Token[],
  analyser: Analyser,
): Promise<ControlValues[]> {
  const values = pairs.map((): ControlValues => ({}));
  for (const control of controls.filter(({ token }) => wanted.includes(token))) {
    const measured = await control.measure(pairs, analyser);
    measured.forEach((value, at) => (values[at]![control.token] = value));
  }
  return values;
}
