import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { agreementOf } from './agreement.ts';
import { alpha } from './alpha.ts';
import { weightedKappa } from './kappa.ts';
import { habitsOf, zScore } from './z-scores.ts';

const zip = (a, b) => a.map((score, index) => [score, b[index]]);

/** Alpha straight from its definition: coincidences, and a distance for each pair of values. */
function alphaByDefinition(units, level) {
  const pairable = units.filter((unit) => unit.length > 1);
  const all = pairable.flat();
  const count = (keep) => all.filter(keep).length;
  const distance = (c, k) =>
    level === 'interval'
      ? (c - k) ** 2
      : (count((g) => g >= Math.min(c, k) && g <= Math.max(c, k)) -
          (count((g) => g === c) + count((g) => g === k)) / 2) **
        2;
  const within = (scores) =>
    scores.flatMap((c) => scores.map((k) => distance(c, k))).reduce((a, b) => a + b) / (scores.length - 1);
  return 1 - pairable.map(within).reduce((a, b) => a + b) / within(all);
}

describe('alpha', () => {
  test("gives Krippendorff's figures for his four observers with missing ratings", () => {
    // prettier-ignore
    const units = [[1, 1, 1], [2, 2, 3, 2], [3, 3, 3, 3], [3, 3, 3, 3], [2, 2, 2, 2], [1, 2, 3, 4], [4, 4, 4, 4], [1, 1, 2, 1], [2, 2, 2, 2], [5, 5, 5], [1, 1], [3]];
    expect(alpha(units, 'interval').value).toBeCloseTo(0.849, 3);
    expect(alpha(units, 'ordinal').value).toBeCloseTo(0.815, 3);
  });

  test.each(['interval', 'ordinal'])('%s equals the coincidence-matrix definition', async (level) => {
    const units = fc.array(fc.array(fc.integer({ min: 1, max: 7 }), { maxLength: 5 }), { maxLength: 10 });
    await fc.assert(
      fc.property(units, (units) => {
        const { value } = alpha(units, level);
        fc.pre(value !== null);
        expect(value).toBeCloseTo(alphaByDefinition(units, level), 9);
      }),
      { seed: 1 },
    );
  });
});

// From scikit-learn 1.9.1: cohen_kappa_score(a, b, weights="quadratic", labels=every point of the scale).
test.each([
  [[1, 2, 3, 4, 5, 3, 2, 4, 5, 1, 3, 3], [2, 2, 3, 5, 4, 3, 1, 4, 5, 3, 2, 4], 0.736842105263158],
  [[1, 1, 2, 5, 5, 2], [2, 1, 1, 5, 2, 5], 0.423076923076923],
  [[5, 4, 2, 1], [1, 2, 4, 5], -1],
  [[3, 3, 3, 3], [1, 2, 4, 5], 0],
  [[0, 35, 80, 100, 62, 17, 90], [10, 50, 71, 95, 40, 30, 100], 0.923991195891416],
])("kappa of %j and %j is scikit-learn's", (a, b, expected) => {
  expect(weightedKappa(zip(a, b)).value).toBeCloseTo(expected, 12);
});

describe('where there is nothing to measure, a sentence says why', () => {
  const scores = (raters) =>
    Object.entries(raters).flatMap(([rater, own]) =>
      own.map((score, unit) => ({ unit: String(unit), rater, score })),
    );

  test.each([
    [{}, /Too few/],
    [{ ana: [1, 2, 3] }, /only one rater/],
    [{ ana: [1, 2, 3], ben: [2] }, /Too few/],
    [{ ana: [0.1, 0.1, 0.1], ben: [0.1, 0.1, 0.1] }, /Every score is the same/],
  ])('%j', (raters, reason) => {
    const { alphaInterval, alphaOrdinal, pairs } = agreementOf(scores(raters));
    expect(alphaInterval).toEqual({ value: null, reason: expect.stringMatching(reason) });
    expect(alphaOrdinal).toEqual(alphaInterval);
    expect(pairs.filter(({ kappa }) => kappa.value !== null)).toEqual([]);
  });

  test('and only raters with an output in common form a pair', () => {
    const apart = { unit: 'other', rater: 'cy', score: 2 };
    const { pairs, items, raters } = agreementOf([...scores({ ben: [1, 5], ana: [1, 5] }), apart]);
    expect(pairs).toEqual([{ first: 'ana', second: 'ben', items: 2, kappa: { value: 1 } }]);
    expect({ items, raters }).toEqual({ items: 2, raters: 3 });
  });

  test('z-scores make a strict and a lenient rater alike, and skip one who never varies', () => {
    const [flat, lenient, strict] = habitsOf(scores({ strict: [1, 2], lenient: [3, 5], flat: [4, 4] }));
    expect([zScore(2, strict), zScore(5, lenient), zScore(4, flat)]).toEqual([1, 1, null]);
  });
});
