import type { Segment } from '../text/sentences.ts';

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const CLITIC = String.raw`(?:n['’]t|['’](?:s|re|ve|ll|d|m))(?!${LETTER})`;

const WORD = new RegExp(
  [
    String.raw`https?://\S*[\w/]`,
    String.raw`(?:\p{L}\.){2,}`,
    String.raw`(?:vs|dr|mr|mrs|st|fig|approx)\.(?= )`,
    String.raw`\p{N}+(?:[.,:]\p{N}+)+`,
    `(?<=${LETTER})${CLITIC}`,
    'can(?=not\\b)',
    // The treebank splits at a hyphen, unless it follows a prefix that is no word of its own.
    `(?:(?:anti|co|de|e|ex|inter|intra|mid|multi|non|post|pre|re|semi|sub|un)-(?=\\p{L}))?(?:(?!n['’]t(?!${LETTER}))${LETTER})+`,
    String.raw`\.{2,}|-{2,}|\S`,
  ].join('|'),
  'giu',
);

/** Splits a sentence as the English Web Treebank does, since the parser learnt from that. */
export function treebankWords(sentence: string): Segment[] {
  return Array.from(sentence.matchAll(WORD), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
}
