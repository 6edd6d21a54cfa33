import { negationsOf } from '../checks/negations.ts';
import { type Passage, readPassage, stemsOf, type Token, unmatched, wordSet } from '../checks/passage.ts';
import { quantitiesOf } from '../checks/quantities.ts';
import { thresholdsOf } from '../rules/parentheticals.ts';
import { withPlainWords } from '../rules/plain-words.ts';
import { claims, limiters, routine, vague } from './slip-words.ts';

/**
 * A way in which a small model changes a meaning by leaving words out or copying them badly. People do
 * the same things rightly, so a slip is no finding: it only makes `default` pass over a beam.
 */
type Slip = (rewrite: Compared) => boolean;

interface Compared {
  source: Passage;
  output: Passage;
  /** The source's content words, outside brackets, that the output lacks. */
  lost: ReadonlySet<Token>;
  /** The output's content words, outside brackets, that the source lacks there. */
  gained: readonly Token[];
}

const isTerm = (token: Token): boolean => token.stem !== '' && !token.aside && !routine.has(token.stem);

/** "No effect on survival at one year" is not "no effect on survival": under a "no", less says more. */
const widenedDenial: Slip = ({ source, lost }) => {
  const denials = negationsOf(source).filter(({ force, aside }) => force === 'plain' && !aside);
  const clauses = new Set(denials.map(({ clause }) => clause));
  return [...lost].some(({ clause }) => clauses.has(clause));
};

/** "Mostly because of pain" became "because of pain". */
const lostLimiter: Slip = ({ source, output }) => {
  const within = ({ tokens }: Passage): Token[] =>
    tokens.filter(({ text, aside }) => !aside && limiters.has(text));
  return unmatched(within(source), within(output), ({ text }) => text).length > 0;
};

/** "Pain improved with exercise compared to rest" became "Exercise was compared to rest". */
const lostClaim: Slip = ({ lost }) => [...lost].some(({ stem }) => claims.has(stem));

/** "No harm was seen, but monitoring was poor" became "No harm was seen". */
const lostCaveat: Slip = ({ source: { tokens }, lost }) => {
  const caveats = tokens.flatMap(({ text }, index) =>
    /^(?:but|although|though|whereas)$/.test(text) || (text === 'however' && index > 0)
      ? (tokens[index + 1]?.clause ?? [])
      : [],
  );
  return [...lost].some(({ clause, stem }) => caveats.includes(clause) && !vague.has(stem));
};

const joints = wordSet(', ; : and because while which');

/** "COVID-19 vaccines" became "vaccines". Only a whole opening or closing part may go. */
const brokenSentence: Slip = ({ source: { tokens }, lost }) => {
  const isKept = (token: Token): boolean => isTerm(token) && !lost.has(token);
  const [first, last] = [tokens.findIndex(isKept), tokens.findLastIndex(isKept)];
  const joins = (from: number, to: number): boolean =>
    tokens.slice(from, to).some(({ text, aside }) => !aside && joints.has(text));
  return tokens.some((token, index) => {
    if (!lost.has(token) || vague.has(token.stem)) return false;
    if (index > first && index < last) return true;
    return index < first ? !joins(index, first) : !joins(last, index);
  });
};

/** "And" became "or", or a certainty rating was copied to another result. */
const changedLink: Slip = ({ source, output }) => {
  const links = ({ tokens }: Passage): Token[] =>
    tokens.filter(({ text }) => /^(?:or|low|moderate|high)$/.test(text));
  const count = (passage: Passage, word: string): number =>
    passage.tokens.filter(({ text, aside }) => text === word && !aside).length;
  const orBecameAnd =
    count(output, 'or') < count(source, 'or') && count(output, 'and') > count(source, 'and');
  return orBecameAnd || unmatched(links(output), links(source), ({ text }) => text).length > 0;
};

/** Each number or size with each word of the phrase after it, and with a "than" before it. */
function countsOf({ tokens }: Passage, reach: number): string[] {
  return tokens.flatMap(({ type, text }, index) => {
    if (type !== 'digits' && text !== 'small' && text !== 'large') return [];
    const after = tokens.slice(index + 1, index + 1 + reach);
    const end = after.findIndex((token) => !token.stem && token.text !== '-');
    const stems = after.slice(0, end < 0 ? reach : end).flatMap(({ stem }) => stem || []);
    return [...stems, ...(tokens[index - 1]?.text === 'than' ? ['than'] : [])].map(
      (word) => `${text} ${word}`,
    );
  });
}

/** "15 were new (900 people)" became "15 people", or "40 more" became "more than 40". */
const movedNumber: Slip = ({ source, output }) => {
  const known = new Set(countsOf(source, 8));
  return countsOf(output, 1).some((count) => !known.has(count));
};

const stutter: Slip = ({ output: { tokens } }) =>
  tokens.some(({ stem }, index) => stem !== '' && stem === tokens[index + 1]?.stem);

/** The model has only seen sentences, and makes one up from a heading. */
const completedHeading: Slip = ({ source }) => !/[.!?]\W*$/.test(source.text.slice(-8));

/** A term that the model made up, misspelt, doubled, or lifted out of a bracket of statistics. */
const strayTerm: Slip = ({ source, output, gained }) => {
  const words = new Set(source.tokens.map(({ text }) => text));
  const stems = stemsOf(source);
  const statistics = source.tokens.filter(({ aside, type }) => aside && type === 'digits').length > 2;
  const stated = new Set(source.tokens.filter(isTerm).map(({ stem }) => stem));
  const misspelt = ({ text, stem }: Token): boolean =>
    stem !== '' && !routine.has(stem) && !words.has(text) && (!stems.has(stem) || text.length > 9);
  return output.tokens.some(misspelt) || gained.some(({ stem }) => statistics || stated.has(stem));
};

/** "High doses (over 250 mg) caused harm" became "High doses caused harm". */
const lostThreshold: Slip = ({ source, output }) =>
  thresholdsOf(source.text).some((threshold) => !output.text.includes(threshold));

/** "Six trials gave data, and all of these were flawed" became "All of the studies were flawed". */
const lostNumber: Slip = ({ source, output }) => {
  const outside = new Set(source.tokens.flatMap(({ start, aside }) => (aside ? [] : start)));
  const stated = quantitiesOf(source).filter(({ start, role }) => role === 'figure' && outside.has(start));
  return unmatched(stated, quantitiesOf(output), ({ value }) => String(value)).length > 0;
};

/** Of two results with a low certainty rating, one lost it. */
const lostRating: Slip = ({ source, output }) => {
  const lows = ({ text }: Passage): number => text.match(/\blow[\s‐-]+(?:certainty|quality)/gi)?.length ?? 0;
  return lows(output) < lows(source);
};

/** "Researcher satisfaction" became "patient satisfaction". */
const addedPeople: Slip = ({ source, output }) => {
  const mentions = ({ tokens }: Passage): boolean =>
    tokens.some(({ text }) => /^(?:patients?|people|participants?)$/.test(text));
  return mentions(output) && !mentions(source);
};

/** "Planning or doing" became "planning and doing". */
const swappedLink: Slip = ({ source, output }) => {
  const joined = ({ tokens }: Passage, link: string): string[] =>
    tokens.flatMap(({ text }, index) =>
      text === link ? `${tokens[index - 1]?.text} ${tokens[index + 1]?.text}` : [],
    );
  return joined(source, 'or').some((pair) => joined(output, 'and').includes(pair));
};

const slips: Slip[] = [
  lostNumber,
  lostRating,
  addedPeople,
  swappedLink,
  lostThreshold,
  widenedDenial,
  lostLimiter,
  lostClaim,
  lostCaveat,
  strayTerm,
  movedNumber,
  stutter,
  changedLink,
  completedHeading,
  brokenSentence,
];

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
