import type { Passage, Token } from '../checks/passage.ts';
import { routine } from './words.ts';

/**
 * A way in which a small model changes a meaning by leaving words out or copying them badly. People do
 * the same things rightly, so a slip is no finding: it only makes `default` pass over a beam.
 */
export type Slip = (rewrite: Compared) => boolean;

interface Compared {
  source: Passage;
  output: Passage;
  /** The source's content words, outside brackets, that the output lacks. */
  lost: ReadonlySet<Token>;
  /** The output's content words, outside brackets, that the source lacks there. */
  gained: readonly Token[];
}

export const isTerm = (token: Token): boolean =>
  token.stem !== '' && !token.aside && !routine.has(token.stem);

export const hasEndMark = ({ text }: Passage): boolean => /[.!?]\W*$/.test(text.slice(-8));
