export const units = ['sentence', 'document'] as const;
export type Unit = (typeof units)[number];

/** A document as CLEF scores it: its non-empty parts, joined with a space. */
export function joinParts(parts: readonly string[]): string {
  return parts.filter((part) => part !== '').join(' ');
}
