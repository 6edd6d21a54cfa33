import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import cases from '../../../fixtures/expected/small-cases.json' with { type: 'json' };
import {
  addCounts,
  corpusSari,
  countItem,
  emptyCounts,
  referencesPerItem,
  scoreCorpus,
  scoresFrom,
} from './counts.ts';

test.each(cases.scores)('EASSE: $name', (expected) => {
  const items = expected.sources.map((source, at) => ({
    source,
    output: expected.outputs[at],
    references: expected.referencesPerItem[at],
  }));
  const scores = scoreCorpus(items);
  for (const key of ['count', 'sari', 'sariAdd', 'sariKeep', 'sariDelete', 'bleu']) {
    expect(scores[key], key).toBeCloseTo(expected[key], 5);
  }
  expect(scores).toMatchObject(corpusSari(items));
});

test('SARI lower-cases before it tokenises', () => {
  const item = { source: 'a b', references: ['r & d', 'οδοσ . α'] };
  const lowered = (output: string) => corpusSari([{ ...item, output: output.toLowerCase() }]);
  for (const output of ['R&AMP;D', 'ΟΔΟΣ.Α', 'R <SKIPPED>& D']) {
    expect(corpusSari([{ ...item, output }])).toEqual(lowered(output));
  }
});

test('FKGL counts words and sentences, not punctuation', () => {
  const output = 'The cat sat, and the dog ran. Doctors gave medicine!';
  const { fkgl } = scoreCorpus([{ source: output, output, references: [] }]);
  expect(fkgl).toBeCloseTo(0.39 * (10 / 2) + 11.8 * (13 / 10) - 15.59, 9);
});

test('an output without words has no grade, and an item without references has no SARI', () => {
  expect(scoreCorpus([{ source: 'Pain fell.', output: '', references: [] }])).toMatchObject({
    fkgl: null,
    sari: null,
    bleu: null,
    compression: 0,
    deletions: 1,
  });
});

test('describes what was done to the sources', () => {
  const scores = scoreCorpus([
    { source: 'Pain fell and sleep rose.', output: 'Pain fell. Sleep rose.', references: [] },
    { source: 'No change.', output: 'No change.', references: [] },
  ]);
  expect(scores).toMatchObject({ splits: 1.5, copies: 0.5, additions: 1 / 12, deletions: 1 / 12 });
  expect(scores.compression).toBeCloseTo((22 / 25 + 1) / 2, 9);
  expect(scores.similarity).toBeCloseTo(((2 * 20) / 47 + 1) / 2, 9);
});

test('knows whether every item has as many references', () => {
  const counts = countItem({ source: 'a', output: 'a', references: ['a', 'b'] });
  expect(referencesPerItem(countItem({ source: 'b', output: 'a', references: ['', 'b'] }, counts))).toBe(2);
  expect(referencesPerItem(countItem({ source: 'b', output: 'a', references: ['b'] }, counts))).toBeNull();
});

test('scores stay the same when the vocabulary is emptied', () => {
  const item = { source: 'The big Cat sat.', output: 'The cat sat down.', references: ['A cat sat down.'] };
  const before = scoreCorpus([item]);
  const manyWords = Array.from({ length: 210_000 }, (_, index) => `w${index}`).join(' ');
  corpusSari([{ source: manyWords, output: 'Cat', references: ['cat'] }]);
  expect(scoreCorpus([item])).toEqual(before);
});

describe('on any texts', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', 'A', 'risk', '.'), { maxLength: 9 })
    .map((w) => w.join(' '));
  const item = fc.record({
    source: text,
    output: text,
    references: fc.array(text, { minLength: 1, maxLength: 3 }),
  });
  const corpus = fc.array(item, { minLength: 1, maxLength: 5 });
  const holds = (check) => fc.assert(fc.property(corpus, check), { seed: 1, numRuns: 300 });

  test('scores lie between 0 and 100', () =>
    holds((items) => {
      const { sari, sariAdd, sariKeep, sariDelete, bleu } = scoreCorpus(items);
      return [sari, sariAdd, sariKeep, sariDelete, bleu].every((score) => score >= 0 && score <= 100 + 1e-9);
    }));

  test("a corpus's counts are the sum of its items', in any order", () =>
    holds((items) => {
      const total = emptyCounts();
      for (const one of items.toReversed()) addCounts(total, countItem(one));
      const { sari, bleu, fkgl } = scoreCorpus(items);
      expect(scoresFrom(total)).toMatchObject({ sari, bleu, fkgl });
    }));

  test('repeating every reference changes neither SARI nor BLEU', () =>
    holds((items) => {
      const twice = items.map((one) => ({ ...one, references: [...one.references, ...one.references] }));
      expect(scoreCorpus(twice)).toEqual(scoreCorpus(items));
    }));
});
