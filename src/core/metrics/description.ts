import { codePointLength, levenshteinRatio } from '../text/levenshtein.ts';
import type { Token } from './vocabulary.ts';

/** What a system did to its sources. Each is a mean over items, and needs no reference. */
export interface Description {
  compression: number;
  splits: number;
  similarity: number;
  copies: number;
  additions: number;
  deletions: number;
}

interface Side {
  text: string;
  tokens: Token[];
  sentences: number;
}

const [COMPRESSION, SPLITS, SIMILARITY, COPIES, ADDITIONS, DELETIONS] = [0, 1, 2, 3, 4, 5];
export const DESCRIPTION_WIDTH = 6;

/** By token. All zero between calls. */
let unmatched = new Int32Array(1024);

/** The size of the intersection of two bags of tokens. */
function sharedTokens(a: Token[], b: Token[]): number {
  const highest = a.reduce((most, id) => Math.max(most, id), 0);
  if (highest >= unmatched.length) unmatched = new Int32Array(2 * highest);
  for (const id of a) unmatched[id]!++;
  let shared = 0;
  for (const id of b) {
    if (id > highest || unmatched[id] === 0) continue;
    unmatched[id]!--;
    shared++;
  }
  for (const id of a) unmatched[id] = 0;
  return shared;
}

function ratio(output: number, source: number): number {
  return source === 0 ? 1 : output / source;
}

/** Adds one item to `counts`, from index `at`. */
export function countDescription(counts: Float64Array, at: number, source: Side, output: Side): void {
  const shared = sharedTokens(source.tokens, output.tokens);
  const longer = Math.max(source.tokens.length, output.tokens.length, 1);
  counts[at + COMPRESSION]! += ratio(codePointLength(output.text), codePointLength(source.text));
  counts[at + SPLITS]! += ratio(output.sentences, source.sentences);
  counts[at + SIMILARITY]! += levenshteinRatio(source.text, output.text);
  counts[at + COPIES]! += Number(source.text === output.text);
  counts[at + ADDITIONS]! += (output.tokens.length - shared) / longer;
  counts[at + DELETIONS]! += (source.tokens.length - shared) / longer;
}

export function descriptionFrom(counts: Float64Array, at: number, items: number): Description {
  const mean = (index: number): number => counts[at + index]! / Math.max(items, 1);
  return {
    compression: mean(COMPRESSION),
    splits: mean(SPLITS),
    similarity: mean(SIMILARITY),
    copies: mean(COPIES),
    additions: mean(ADDITIONS),
    deletions: mean(DELETIONS),
  };
}
