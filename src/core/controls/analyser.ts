import type { Attachment } from '../syntax/tree.ts';
import type { Segment } from '../text/sentences.ts';

/** A sentence's words. Offsets, here and below, are into the whole text. */
export type ParsedSentence = (Segment & Attachment)[];

export interface RankedWord {
  start: number;
  end: number;
  /** Where a masked language model puts this word among all that could stand here. 1 is first. */
  rank: number;
  /** The words that the model finds likeliest here. */
  alternatives: string[];
}

/** What a control may ask of the local models. Each answer has one entry for each text. */
export interface Analyser {
  trees(texts: readonly string[]): Promise<ParsedSentence[][]>;
  /** The nouns, verbs and adjectives. Alternatives cost a second pass for a word of several pieces. */
  ranks(texts: readonly string[], alternatives?: number): Promise<RankedWord[][]>;
}
