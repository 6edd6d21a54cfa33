import { codePointLength } from '../text/levenshtein.ts';
import { ratioOf, type Control } from './control.ts';

export const length: Control<'CLR'> = {
  token: 'CLR',
  label: 'Length',
  description: 'Characters of the simple text over those of the source. Lower is shorter.',
  cheap: true,
  measure: ratioOf((texts) => texts.map(codePointLength)),
};
