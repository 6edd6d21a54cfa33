export const units = ['sentence', 'paragraph', 'document'] as const;
/** What is scored as one text. */
export type Unit = (typeof units)[number];

/** A document as CLEF scores it: its non-empty parts, joined with a space. */
export function joinParts(parts: readonly string[]): string {
  return parts.filter((part) => part !== '').join(' ');
}

/** A document's references from those of its parts. A part with fewer than the others repeats its own. */
export function joinReferences(parts: readonly (readonly string[])[]): string[] {
  const length = parts.reduce((most, references) => Math.max(most, references.length), 0);
  return Array.from({ length }, (_, index) =>
    joinParts(parts.map((references) => references[index % references.length] ?? '')),
  );
}
