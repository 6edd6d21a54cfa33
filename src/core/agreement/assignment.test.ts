import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { assign } from './assignment.ts';
import { degrade } from './degrade.ts';

const outputsOf = (items, runs) =>
  Array.from({ length: items * runs }, (_, index) => ({
    itemId: Math.floor(index / runs),
    text: `Output ${index} says that the drug probably lowers blood pressure.`,
    group: String(index % runs),
  }));
const spread = (counts) => Math.max(...counts) - Math.min(...counts);

test('each output goes to the right number of different raters, evenly by rater and by run', async () => {
  const size = (max) => fc.integer({ min: 1, max });
  await fc.assert(
    fc.property(size(30), size(4), size(7), size(7), fc.nat(), (items, runs, raters, wanted, seed) => {
      const ratingsPerOutput = Math.min(wanted, raters);
      const outputs = outputsOf(items, runs);
      const queues = assign(outputs, { raters, ratingsPerOutput, checks: false }, seededRandom(seed));
      const texts = queues.map((queue) => new Set(queue.map(({ text }) => text)));
      expect(queues.flat()).toHaveLength(outputs.length * ratingsPerOutput);
      for (const { text } of outputs)
        expect(texts.filter((own) => own.has(text))).toHaveLength(ratingsPerOutput);
      expect(spread(queues.map((queue) => queue.length))).toBeLessThanOrEqual(1);
      for (const group of Map.groupBy(outputs, ({ group }) => group).values()) {
        expect(
          spread(texts.map((own) => group.filter(({ text }) => own.has(text)).length)),
        ).toBeLessThanOrEqual(2);
      }
    }),
    { seed: 1 },
  );
});

test('the seed fixes the queues, and raters of the same outputs meet them in different orders', () => {
  const queues = (seed) =>
    assign(outputsOf(20, 2), { raters: 2, ratingsPerOutput: 2, checks: true }, seededRandom(seed));
  expect(queues(1)).toEqual(queues(1));
  expect(queues(1)).not.toEqual(queues(2));
  const [first, second] = queues(1).map((queue) => queue.map(({ itemId }) => itemId));
  expect(first).not.toEqual(second);
});

test('every pair of raters shares outputs', () => {
  const queues = assign(outputsOf(60, 2), { raters: 4, ratingsPerOutput: 2, checks: false }, seededRandom(1));
  for (const a of queues) {
    for (const b of queues) {
      expect(a.filter(({ text }) => b.some((other) => other.text === text)).length).toBeGreaterThan(10);
    }
  }
});

test("checks come from the rater's own outputs, and a repeat comes long after its original", () => {
  for (const queue of assign(
    outputsOf(60, 2),
    { raters: 3, ratingsPerOutput: 2, checks: true },
    seededRandom(1),
  )) {
    const placeOf = (check) =>
      queue.findIndex(({ role, text }) => role === 'rating' && text === check.original);
    const { repeat, degraded } = Object.groupBy(queue, ({ role }) => role);
    expect([repeat.length, degraded.length]).toEqual([4, 4]);
    for (const check of [...repeat, ...degraded]) expect(placeOf(check)).toBeGreaterThanOrEqual(0);
    for (const check of repeat) expect(queue.indexOf(check) - placeOf(check)).toBeGreaterThanOrEqual(40);
  }
});

test('a degraded text is shorter and out of order, and a short one is left alone', () => {
  for (let seed = 0; seed < 50; seed++) {
    const words = degrade('1 2 3 4 5 6', seededRandom(seed)).split(' ');
    expect(words).toHaveLength(5);
    expect(words).not.toEqual(words.toSorted());
  }
  expect(degrade('It works.', seededRandom(1))).toBeNull();
});
