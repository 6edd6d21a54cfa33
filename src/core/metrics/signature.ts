import { referencesPerItem, type Counts } from './counts.ts';
import type { Unit } from './unit.ts';

/** What two scores must share before they can be compared, after sacreBLEU's signatures. */
export function signatureOf(counts: Counts, unit: Unit, version: string): string {
  const references = referencesPerItem(counts) ?? 'var';
  return `sari:easse,lower|bleu:exp,cased|fkgl:words|tok:13a|unit:${unit}|refs:${references}|limpid:${version}`;
}
