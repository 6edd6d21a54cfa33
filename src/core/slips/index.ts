import { type Passage, readPassage, type Token, unmatched } from '../checks/passage.ts';
import { withPlainWords } from '../rules/plain-words.ts';
import { changes } from './changes.ts';
import { losses } from './losses.ts';
import { isTerm } from './slip.ts';

const slips = [...losses, ...changes];

/** Both sides get the plain words first, so that the model may use those too. */
const read = (text: string): Passage =>
  readPassage(withPlainWords(text).replace(/\b(?:a total|in terms) of /gi, ''));

/** Tells of each rewrite of a source whether it has a slip. */
export function slipFinder(sourceText: string): (outputText: string) => boolean {
  const source = read(sourceText);
  const before = source.tokens.filter(isTerm);
  const key = ({ stem }: Token): string => stem;
  return (outputText) => {
    const output = read(outputText);
    const after = output.tokens.filter(isTerm);
    const [lost, gained] = [new Set(unmatched(before, after, key)), unmatched(after, before, key)];
    return slips.some((slip) => slip({ source, output, lost, gained }));
  };
}
