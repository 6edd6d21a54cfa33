import { tokenise13a } from '../text/tokenise13a.ts';

/** A 13a token. Equal texts are the same object, so n-grams are compared by `id`. */
export interface Token {
  readonly id: number;
  readonly text: string;
  lower: Token | undefined;
  /** Filled in by the first metric that needs it. */
  syllables: number | undefined;
}

export interface Tokenised {
  cased: Token[];
  lower: Token[];
}

const VOCABULARY_LIMIT = 200_000;
const vocabulary = new Map<string, Token>();

// Lower-casing these before tokenising, as SARI does, is not the same as doing it after: markup is
// recognised in lower case only, and a sigma's form depends on what follows it.
const CASE_AFFECTS_TOKENS = /&|<s|Σ/i;

function tokenOf(text: string): Token {
  let token = vocabulary.get(text);
  if (!token) {
    token = { id: vocabulary.size, text, lower: undefined, syllables: undefined };
    vocabulary.set(text, token);
  }
  return token;
}

function lowerOf(token: Token): Token {
  return (token.lower ??= tokenOf(token.text.toLowerCase()));
}

/** Ids can be compared among the texts of one call only: the vocabulary is emptied when it is full. */
export function tokeniseTogether(texts: readonly string[]): Tokenised[] {
  if (vocabulary.size > VOCABULARY_LIMIT) vocabulary.clear();
  return texts.map((text) => {
    const cased = tokenise13a(text).map(tokenOf);
    const lower = CASE_AFFECTS_TOKENS.test(text)
      ? tokenise13a(text.toLowerCase()).map(tokenOf)
      : cased.map(lowerOf);
    return { cased, lower };
  });
}
