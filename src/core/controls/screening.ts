import { check } from '../checks/index.ts';
import { splitSentences } from '../text/sentences.ts';
import type { Pair } from './control.ts';

export type Flaw = 'empty' | 'misaligned' | 'number added' | 'meaning changed';

export interface Screening {
  /** The least share of each simple sentence's longer words that the source must have too. */
  overlap: number;
  /** Whether any serious finding is a flaw, and not just an added number. */
  strict: boolean;
}

/** A sentence with fewer long words may change them all and still be a fair paraphrase. */
const FEWEST_WORDS_TO_JUDGE = 4;

/** The first letters of each longer word: enough to match "reduced" with "reduction". */
function stemsOf(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}{4,}/gu) ?? []).map((word) => word.slice(0, 4));
}

function isMisaligned({ source, simple }: Pair, overlap: number): boolean {
  const known = new Set(stemsOf(source));
  return splitSentences(simple).some(({ text }) => {
    const stems = stemsOf(text);
    const shared = stems.filter((stem) => known.has(stem));
    return stems.length >= FEWEST_WORDS_TO_JUDGE && shared.length < overlap * stems.length;
  });
}

/** Why a pair would teach a model to delete or to invent, if it would. */
export function flawOf(pair: Pair, { overlap, strict }: Screening): Flaw | undefined {
  if (pair.source.trim() === '' || pair.simple.trim() === '') return 'empty';
  if (isMisaligned(pair, overlap)) return 'misaligned';
  const findings = check(pair.source, pair.simple);
  if (findings.some(({ kind }) => kind === 'number-added')) return 'number added';
  return strict && findings.some(({ serious }) => serious) ? 'meaning changed' : undefined;
}
