import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { tokens } from './controls.ts';
import { chooseValues } from './manifest.ts';
import { measurePairs } from './measure.ts';
import { writePrefix } from './prefix.ts';

const cases = JSON.parse(readFileSync('fixtures/expected/small-cases.json', 'utf8')).controls;

describe('values', () => {
  test.each(cases)('CLR, WLR and LR need no model: $source', async (expected) => {
    const [values] = await measurePairs([expected], ['CLR', 'WLR', 'LR'], undefined);
    expect(values.CLR).toBeCloseTo(expected.CLR, 5);
    expect(values.WLR).toBeCloseTo(expected.WLR, 5);
    expect(values.LR).toBeCloseTo(expected.LR, 5);
  });

  const heads = {
    deep: [[0, 1, 2, 3, 4]],
    two: [
      [0, 1],
      [2, 0, 2, 3],
    ],
    flat: [[0]],
  };
  const ranks = { deep: [1, 40, 9000], two: [4, 16], flat: [] };
  const analyser = {
    trees: async (texts) => texts.map((text) => heads[text].map((tree) => tree.map((head) => ({ head })))),
    ranks: async (texts) => texts.map((text) => ranks[text].map((rank) => ({ rank }))),
  };

  test.each([
    ['the deepest sentence and the median rank count', 'deep', 'two', { DTDR: 0.5, LMFMR: 0.25 }],
    ['a simple side with no depth or word gives 1', 'deep', 'flat', { DTDR: 1, LMFMR: 1 }],
    ['a source with no depth or word gives 1', 'flat', 'deep', { DTDR: 1, LMFMR: 1 }],
  ])('%s', async (_, source, simple, expected) => {
    expect(await measurePairs([{ source, simple }], ['DTDR', 'LMFMR'], analyser)).toEqual([expected]);
  });
});

describe('the prefix', () => {
  test('is the paper’s', () => {
    const values = { WLR: 0.8125, LR: 0.66, LMFMR: 0.64, DTDR: 0.75, CLR: 0.65 };
    expect(writePrefix(tokens, values)).toBe('simplify: CLR_0.65 DTDR_0.75 LMFMR_0.65 LR_0.65 WLR_0.8');
  });

  test.each([
    [23 / 40, '0.6'],
    [41 / 40, '1.05'],
    [0.574, '0.55'],
    [1, '1.0'],
    [0.01, '0.0'],
    [31, '2.0'],
  ])('spells %f as %s', (CLR, spelt) => {
    expect(writePrefix(['CLR'], { CLR })).toBe(`simplify: CLR_${spelt}`);
  });

  test('follows the model’s own list', () => {
    expect(writePrefix(['WLR', 'CLR'], { CLR: 1, LR: 1, WLR: 0.5 })).toBe('simplify: WLR_0.5 CLR_1.0');
  });
});

describe('a model’s values', () => {
  const model = {
    tokens: [
      { token: 'CLR', min: 0.3, max: 1.5, median: 0.9 },
      { token: 'LR', min: 0.4, max: 1, median: 0.8 },
    ],
    tuned: { biomedical: { CLR: 0.6 }, general: { CLR: 0.95, LR: 0.7 } },
  };

  test('are those asked for, or else tuned, or else the median', () => {
    expect(chooseValues(model, {})).toEqual({ CLR: 0.6, LR: 0.8 });
    expect(chooseValues(model, { CLR: 0.52 }, 'general')).toEqual({ CLR: 0.5, LR: 0.7 });
  });

  test('are refused by name', () => {
    expect(() => chooseValues(model, { LR: 1.2 })).toThrow(
      'LR 1.2 is outside this model’s range of 0.4 to 1.',
    );
    expect(() => chooseValues(model, { DTDR: 1 })).toThrow('not trained with DTDR');
  });
});
