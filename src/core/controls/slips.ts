import { negationsOf } from '../checks/negations.ts';
import {
  type Passage,
  readPassage,
  stemOf,
  stemsOf,
  type Token,
  unmatched,
  wordSet,
} from '../checks/passage.ts';
import { quantitiesOf } from '../checks/quantities.ts';
import { bracketSpans } from '../text/brackets.ts';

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

const stemSet = (words: string): ReadonlySet<string> => new Set([...wordSet(words)].map(stemOf));

/** Words about the conduct of research, which a plain text may drop, add or swap. */
const routine = stemSet(`trial trials study studies participant participants patient patients people included
  identified identify found find showed shown revealed demonstrated observed detected seen noted looked assessed
  evaluated examined investigated judged considered rated provided conducted performed done review update meta
  analysis analyses overall furthermore moreover however therefore thus so additionally addition currently eligible
  criteria inclusion met meeting adverse side event effect group compared comparing comparison versus vs regarding
  terms use used using involving enrolled required needed further because due number proportion about`);

/** Words that add little to the noun beside them. */
const vague =
  stemSet(`clinical potential relevant important individual specific methodological available current
  future recent new previous existing adequate appropriate different various other additional remaining main primary
  secondary significant statistical robust reliable firm definitive clear large well good high designed powered
  randomised randomized controlled rcts placebo parallel systematic outcome measure data results findings evidence
  research rate level period size sample design effect treatment intervention therapy population setting report
  author search risk assessment score mean possible meaningful formal wide when where among between both either`);

const limiters =
  wordSet(`only all most mostly mainly largely generally usually often some several few slightly
  slight small modest little trend relatively least almost nearly approximately around up over under less more
  greater fewer if unless except until whether after before without short long severe serious mild limited`);

const claims = stemSet(`improved improvement increased reduced reduction decreased lower higher better worse
  effective superior inferior prevented difference similar benefit harm quality certainty reported`);

const isTerm = (token: Token | undefined): token is Token =>
  token !== undefined && token.stem !== '' && !token.aside && !routine.has(token.stem);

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

/** "Three events after surgery and three after rest" became "Three events after surgery and rest". */
const lostNumber: Slip = ({ source, output, lost }) => {
  const asides = bracketSpans(source.text);
  const stated = quantitiesOf(source).filter(
    ({ role, start }) =>
      role !== 'loose' && !asides.some((aside) => aside.start < start && start < aside.end),
  );
  const terms = source.tokens.filter(isTerm);
  return unmatched(stated, quantitiesOf(output), ({ value }) => String(value)).some(({ end }) =>
    terms
      .filter(({ start }) => start >= end)
      .slice(0, 2)
      .some((term) => !lost.has(term)),
  );
};

/** "Before COVID-19 vaccines" became "before vaccines". */
const halvedTerm: Slip = ({ source: { tokens }, lost }) =>
  tokens.some((token, index) => {
    if (!lost.has(token) || vague.has(token.stem) || /(?:ly|ing|[^su]s)$/.test(token.text)) return false;
    const head = tokens[index + (tokens[index + 1]?.text === '-' ? 2 : 1)];
    return isTerm(head) && !lost.has(head);
  });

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

const slips: Slip[] = [widenedDenial, lostLimiter, lostClaim, lostNumber, halvedTerm, strayTerm];

const read = (text: string): Passage => readPassage(text.replace(/\ba total of /gi, ''));

export function hasSlip(sourceText: string, outputText: string): boolean {
  const [source, output] = [read(sourceText), read(outputText)];
  const [before, after] = [source.tokens.filter(isTerm), output.tokens.filter(isTerm)];
  const key = ({ stem }: Token): string => stem;
  const [lost, gained] = [new Set(unmatched(before, after, key)), unmatched(after, before, key)];
  return slips.some((slip) => slip({ source, output, lost, gained }));
}
