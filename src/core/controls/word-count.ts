import { tokenise13a } from '../text/tokenise13a.ts';
import { ratioOf, type Control } from './control.ts';

export const wordCount: Control<'WLR'> = {
  token: 'WLR',
  label: 'Word count',
  description: 'Words of the simple text over those of the source. Lower is fewer words.',
  cheap: true,
  measure: ratioOf((texts) => texts.map((text) => tokenise13a(text).length)),
};
