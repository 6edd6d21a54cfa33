import { describe, expect, test } from 'vitest';
import { importance } from './importance.ts';
import { SAMPLERS, nextValues } from './samplers.ts';
import { levelsOf, spaceOf } from './space.ts';
import { bestTrial, comparableScores, rankTrials, runStages, stageEnds } from './trials.ts';

const range = { min: 0.3, max: 1 };
const space = spaceOf({ CLR: range, DTDR: range, LMFMR: range, LR: range, WLR: range }, 0.05);
const objective = ({ CLR, LR, WLR }) =>
  40 - 60 * (CLR - 0.6) ** 2 - 25 * (LR - 0.7) ** 2 - 10 * (WLR - 0.75) ** 2;

async function search({
  sampler = 'tpe',
  seed = 1,
  count = 60,
  within = space,
  ends = [100],
  serious = () => 0,
  limit = 1,
}) {
  const trials = [];
  while (trials.length < count) {
    const values = nextValues(
      sampler,
      within,
      rankTrials(trials, limit).map((trial) => trial.values),
      seed,
    );
    if (!values) break;
    const measure = async (sentences) => ({
      sentences,
      sari: objective(values) + 100 / sentences - 1,
      serious: serious(values),
    });
    trials.push({ number: trials.length + 1, values, ...(await runStages(ends, trials, limit, measure)) });
  }
  return trials;
}
const bestSari = (trials, limit = 1) => bestTrial(trials, limit).measurements.at(-1).sari;

test("the paper's range has 15 exact levels", () => {
  expect(levelsOf(range, 0.05)).toEqual([
    0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1,
  ]);
});

describe.each(SAMPLERS)('%s', (sampler) => {
  test('tries every setting of a small space once, keeps a fixed token, and stops', async () => {
    const within = spaceOf(
      { CLR: { min: 0.5, max: 0.8 }, LR: { min: 0.6, max: 0.7 }, WLR: { min: 0.8, max: 0.8 } },
      0.05,
    );
    const trials = await search({ sampler, within, count: 100 });
    expect(new Set(trials.map(({ values }) => JSON.stringify(values))).size).toBe(21);
    expect(trials).toHaveLength(21);
    expect(trials.every(({ values }) => values.WLR === 0.8)).toBe(true);
  });
});

test('a seed gives one search, and another seed another', async () => {
  expect(await search({ seed: 3 })).toEqual(await search({ seed: 3 }));
  expect(await search({ seed: 4 })).not.toEqual(await search({ seed: 3 }));
});

test('TPE finds the peak where random search does not', async () => {
  for (const seed of [1, 2, 3]) {
    const found = bestSari(await search({ seed }));
    expect(found).toBeGreaterThan(39.9);
    expect(found).toBeGreaterThanOrEqual(bestSari(await search({ seed, sampler: 'random' })));
  }
});

test('early stopping finds the peak on a fraction of the sentences', async () => {
  const trials = await search({ count: 100, ends: stageEnds(Array(100).fill(1), true) });
  expect(bestSari(trials)).toBeGreaterThan(39.9);
  expect(trials.reduce((sum, { measurements }) => sum + measurements.at(-1).sentences, 0)).toBeLessThan(5000);
  comparableScores(trials).forEach((score, at) => expect(score).toBeCloseTo(objective(trials[at].values)));
});

test('stages end at whole documents, and a tiny sample has one stage', () => {
  expect(stageEnds([10, 20, 30, 40], true)).toEqual([2, 3, 4]);
  expect(stageEnds([1, 1, 1, 1, 1], true)).toEqual([5]);
  expect(stageEnds([10, 20, 30, 40], false)).toEqual([4]);
});

test('a setting that mangles text cannot win', async () => {
  const trials = await search({ limit: 0.2, serious: ({ CLR }) => 1 - CLR });
  expect(bestTrial(trials, 0.2).values.CLR).toBeGreaterThanOrEqual(0.8);
  expect(bestSari(trials)).toBeGreaterThan(bestSari(trials, 0.2));
});

test('importance ranks the tokens by their effect, though TPE samples unevenly', async () => {
  const trials = await search({ count: 100 });
  const shares = importance(
    space,
    trials.map(({ values }) => ({ values, score: objective(values) })),
  );
  expect(shares.CLR).toBeGreaterThan(shares.LR);
  expect(shares.LR).toBeGreaterThan(shares.WLR);
  expect(shares.DTDR + shares.LMFMR).toBeLessThan(0.05);
});
