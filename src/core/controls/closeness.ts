import { levenshteinRatio } from '../text/levenshtein.ts';
import type { Control } from './control.ts';

export const closeness: Control<'LR'> = {
  token: 'LR',
  label: 'Closeness to the source',
  description: 'The share of characters that both texts have, in order. Lower is a freer rewrite.',
  cheap: true,
  measure: async (pairs) => pairs.map((pair) => levenshteinRatio(pair.source, pair.simple)),
};
