export const MARKER_SETS = ['simple', 'complex'] as const;
export type MarkerSet = (typeof MARKER_SETS)[number];

export interface Marker {
  /** What the new sentence starts with. Only "and" carries no meaning and goes. */
  opening: string;
  /** A joiner also links plain words. An adverb links clauses only after a comma, a semicolon or "and". */
  role: 'joiner' | 'contrast' | 'cause' | 'adverb';
  /** For a marker that can lead its sentence ("Although A, B"): what B then starts with. */
  fronted?: string;
}

const SIMPLE: [string, Marker][] = [
  ['and', { opening: '', role: 'joiner' }],
  ['or', { opening: 'Or', role: 'joiner' }],
  ['but', { opening: 'But', role: 'contrast' }],
  ['so', { opening: 'So', role: 'adverb' }],
  ['because', { opening: 'This is because', role: 'cause', fronted: 'So' }],
];

const COMPLEX: [string, Marker][] = [
  ['although', { opening: 'However,', role: 'contrast', fronted: 'However,' }],
  ...'However, Therefore, Moreover, Meanwhile, Nevertheless, Nonetheless, Yet Still, Then Thus, Consequently,'
    .split(' ')
    .map((opening): [string, Marker] => [
      opening.replace(',', '').toLowerCase(),
      { opening, role: 'adverb' },
    ]),
];

/** The two lists of Agüero-Torales et al. (CLEF 2025). */
export const MARKERS: Record<MarkerSet, ReadonlyMap<string, Marker>> = {
  simple: new Map(SIMPLE),
  complex: new Map([...SIMPLE, ...COMPLEX]),
};
