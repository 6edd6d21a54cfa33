import { median } from 'simple-statistics';
import { ratioOf, type Control } from './control.ts';

export const wordDifficulty: Control<'LMFMR'> = {
  token: 'LMFMR',
  label: 'Word difficulty',
  description:
    'Median Fill-Mask rank of nouns, verbs and adjectives, simple over source. Lower is easier words.',
  measure: ratioOf(
    async (texts, analyser) =>
      (await analyser.ranks(texts, 0)).map((words) =>
        words.length === 0 ? 0 : median(words.map((word) => word.rank)),
      ),
    { ifSimpleHasNone: 1 },
  ),
};
