import { type Check, type Evidence, quote, type Span } from './finding.ts';
import { type Passage, spanOf, stemOf, stemsAfter, stemsOf, unmatched, wordAt, wordSet } from './passage.ts';

interface Negation {
  span: Span;
  word: string;
  /**
   * `plain`: "not", "never". `firm`: a word that denies by itself, "ineffective". `mild`: a word that
   * can stand for a negation and is not missed when it goes, "unclear", "without", "similar".
   */
  force: 'plain' | 'firm' | 'mild';
  aside: boolean;
  clause: number;
  before: string;
  /** The stems that it bears on, nearest first. */
  scope: string[];
}

const plainWords = wordSet('not no never none neither nobody nothing nowhere cannot');
const firmWords = wordSet(`ineffective ineffectual unsafe unable unlikely unsuccessful impossible unnecessary
  unchanged unaffected unrelated unavailable unreliable unsuitable useless harmless painless absent`);
const mildWords =
  wordSet(`without nor non lack lacks lacked lacking absence fail fails failed failure free zero
  similar similarly same comparable equal equally equivalent alike little few rarely rare seldom hardly scarce
  sparse limited poor poorly missing insufficient insufficiently inadequate inadequately inconclusive
  inconsistent inconsistently incomplete imprecise imprecision inaccurate insignificant infrequent inactive
  inappropriate ineligible inoperable incurable intolerant irregular irrelevant irreversible immature abnormal
  asymptomatic atypical negligible exclude excluded excluding except avoid avoided avoiding precluded preclude
  refused regardless irrespective instead rather placebo sham control
  doubt doubtful questionable equivocal conflicting mixed varied heterogeneous paucity dearth low weak only
  contraindicated refractory resistant benign idiopathic negative`);
const notNegative = /^(?:under|uni[tqvfolc]|until|unless|uncle|none|nonetheless|regardless)/;

/** The word that a negative prefix denies: "effective" for "ineffective". */
function deniedBase(word: string): string | undefined {
  if (word.length < 6 || notNegative.test(word)) return undefined;
  if (/^(?:un|non)/.test(word)) return word.replace(/^(?:un|non)/, '');
  const listed = firmWords.has(word) || mildWords.has(word);
  return listed ? /^(?:in(?!stead)|im|ir|ab(?=n)|a(?=[st]y))(.+)/.exec(word)?.[1] : undefined;
}

function forceOf(passage: Passage, index: number): Negation['force'] | undefined {
  const [earlier, previous, word, next] = [-2, -1, 0, 1].map((offset) => wordAt(passage, index + offset));
  if (plainWords.has(word!) || word!.endsWith("n't")) {
    if (word === 'not' && (next === 'only' || next === 'just')) return undefined;
    if (word === 'not' && previous === 'or') return 'mild';
    if (word !== 'no') return 'plain';
    const token = passage.tokens[index]!;
    const abbreviation = passage.text.slice(token.start, token.end) === 'NO' && previous !== '';
    if (abbreviation || (next === '.' && passage.tokens[index + 2]?.type === 'digits')) return undefined;
    const control =
      /^(?:or|to|with|versus|vs|than|against)$/.test(previous!) && /^(?:treatment|intervention)$/.test(next!);
    return control || next === 'matter' || (earlier === 'little' && /^(?:or|to)$/.test(previous!))
      ? 'mild'
      : 'plain';
  }
  if (firmWords.has(word!) || (/^fail(?:s|ed)?$/.test(word!) && next === 'to')) return 'firm';
  return mildWords.has(word!) || deniedBase(word!) ? 'mild' : undefined;
}

function negationsOf(passage: Passage): Negation[] {
  return passage.tokens.flatMap(({ text, type, aside, clause }, index) => {
    const force = type === 'word' && forceOf(passage, index);
    if (!force) return [];
    const [span, before, scope] = [
      spanOf(passage, index),
      wordAt(passage, index - 1),
      stemsAfter(passage, index, 8),
    ];
    return [{ span, word: text, force, aside, clause, before, scope }];
  });
}

interface Side {
  passage: Passage;
  all: Negation[];
  stems: Set<string>;
  /** Every stem that a plain negation bears on. */
  negated: Set<string>;
}

function sideOf(passage: Passage): Side {
  const all = negationsOf(passage);
  const negated = new Set(all.flatMap(({ force, scope }) => (force === 'plain' ? scope : [])));
  return { passage, all, stems: stemsOf(passage), negated };
}

/** The negations of one side that the other does not repeat on the same word. */
function surplus(ours: Side, theirs: Side): Negation[] {
  const key = ({ force, word, scope }: Negation): string => (force === 'plain' ? `not ${scope[0]}` : word);
  return unmatched(ours.all, theirs.all, key);
}

/** Each word of a text with the next stem: "was effective" shows that "was not effective" lost its "not". */
function joins(passage: Passage): Set<string> {
  const found = new Set<string>();
  passage.tokens.forEach(({ text }, index) => {
    const next = passage.tokens[index + 1];
    if (next?.stem && !forceOf(passage, index) && !forceOf(passage, index - 1))
      found.add(`${text} ${next.stem}`);
  });
  return found;
}

/** The negations in `extra` that nothing on the other side answers. */
function unanswered(extra: Negation[], ours: Side, answers: Negation[], theirs: Side): Negation[] {
  const plainInClause = Map.groupBy(ours.all, ({ force, clause }) => (force === 'plain' ? clause : -1));
  const open = extra.filter(({ force, aside, clause, scope }) => {
    if (force === 'mild') return false;
    // An aside that went as a whole took its negation along.
    if (aside && !scope.slice(0, 2).every((stem) => theirs.stems.has(stem))) return false;
    // "Did not ease pain or help sleep" may be split into two negated sentences.
    return !(
      force === 'plain' &&
      plainInClause.get(clause)!.length === 1 &&
      theirs.negated.has(scope[0]!) &&
      plainInClause.size > 1 + Number(plainInClause.has(-1))
    );
  });
  if (open.length > answers.length) return open;
  if (answers.some(({ force }) => force !== 'mild')) return [];
  const flat = joins(theirs.passage);
  return open.filter(
    ({ force, before, scope }) =>
      force === 'plain' && flat.has(`${before} ${scope[0]}`) && !theirs.negated.has(scope[0]!),
  );
}

/** "Unsafe" where the other side says "safe", and not "not safe". */
function prefixed(extra: Negation[], ours: Side, theirs: Side, answers: Negation[]): Negation[] {
  const words = new Set(theirs.passage.tokens.map(({ text }) => text));
  const own = new Set(ours.passage.tokens.map(({ text }) => text));
  const answered = answers.some(({ force }) => force === 'plain');
  return extra.filter(({ word, scope }) => {
    if (word === 'non')
      return (
        !answered &&
        theirs.stems.has(scope[0]!) &&
        answers.length === 0 &&
        ours.passage.tokens.length - theirs.passage.tokens.length === 2
      );
    const base = deniedBase(word);
    return base && words.has(base) && !own.has(base) && !(answered && theirs.negated.has(stemOf(base)));
  });
}

/** A plain negation whose word the other side states without one. */
function contradicted(extra: Negation[], theirs: Side): Negation[] {
  return extra.filter(
    ({ force, scope: [head] }) =>
      force === 'plain' && head && theirs.stems.has(head) && !theirs.negated.has(head),
  );
}

export const negationChanged: Check = (pair) => {
  const [source, output] = [sideOf(pair.source), sideOf(pair.output)];
  const [gone, come] = [surplus(source, output), surplus(output, source)];
  if (gone.length + come.length === 0) return undefined;

  const evidence = (lost: Negation[], added: Negation[]): Evidence | undefined => {
    const [from, to] = [lost.map(({ span }) => span), added.map(({ span }) => span)];
    const parts = [
      from.length > 0 && `${quote(pair.source, from)} was dropped`,
      to.length > 0 && `${quote(pair.output, to)} was added`,
    ].filter(Boolean);
    return parts.length > 0 ? { message: parts.join(', and '), source: from, output: to } : undefined;
  };
  const [left, arrived] = [contradicted(gone, output), contradicted(come, source)];
  return (
    evidence(unanswered(gone, source, come, output), unanswered(come, output, gone, source)) ??
    evidence(prefixed(gone, source, output, come), prefixed(come, output, source, gone)) ??
    (left.length > 0 && arrived.length > 0
      ? { ...evidence(left, arrived)!, message: 'A negation moved to another statement' }
      : undefined)
  );
};
