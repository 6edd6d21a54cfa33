const labels = [
  ['A1', 'Random generation', 'Words or symbols that make no sense'],
  ['A2', 'Syntax error', 'A broken or unfinished sentence'],
  ['A3', 'Contradiction', 'The output contradicts itself'],
  ['A4', 'Simple punctuation / grammar errors', 'A harmless slip'],
  ['A5', 'Redundancy', 'Words or ideas are repeated'],
  ['B1', 'Format misalignment', 'Stray tags, quotes or markup'],
  ['B2', 'Prompt misalignment', 'Pieces of a prompt, or chat around the answer'],
  ['C1', 'Factuality hallucination', 'A claim that is false in the world'],
  ['C2', 'Faithfulness hallucination', 'A claim that goes against the source'],
  ['C3', 'Topic shift', 'About something other than the source'],
  ['D1.1', 'Overgeneralization', 'Broader or vaguer than the source'],
  ['D1.2', 'Overspecification of Concepts', 'Narrower than the source'],
  ['D2.1', 'Loss of Informative Content', 'Something that matters was dropped'],
  ['D2.2', 'Out-of-Scope Generation', 'Additions that do not simplify'],
] as const;

export type ErrorCode = (typeof labels)[number][0];

/** The labels of CLEF 2025 SimpleText Task 2.2. `key` is the spelling that its files use. */
export const errorLabels = labels.map(([code, name, description]) => ({
  code,
  key: `${code}. ${name}`,
  name,
  description,
}));

/** Offsets are UTF-16. A loss can only be pointed at in the source, so a span may lie on either side. */
export interface ErrorSpan {
  label: ErrorCode;
  side: 'source' | 'output';
  start: number;
  end: number;
}
