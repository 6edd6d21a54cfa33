import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestTree } from './spanning-tree.ts';

function isTree(heads) {
  const reachesRoot = (word) => heads.reduce((at) => at && heads[at - 1], word + 1) === 0;
  return heads.filter((head) => head === 0).length === 1 && heads.every((_, word) => reachesRoot(word));
}

function everyChoice(words, left = words) {
  if (left === 0) return [[]];
  return everyChoice(words, left - 1).flatMap((heads) =>
    Array.from({ length: words + 1 }, (_, head) => [...heads, head]),
  );
}

const exactly = (length, of) => fc.array(of, { minLength: length, maxLength: length });

test('finds the best tree with one root word, as trying them all does', async () => {
  const trees = [1, 2, 3, 4, 5].map((words) => everyChoice(words).filter(isTree));
  const tables = fc
    .integer({ min: 2, max: 6 })
    .chain((nodes) => exactly(nodes, exactly(nodes, fc.integer({ min: -20, max: 20 }))));
  await fc.assert(
    fc.property(tables, (scores) => {
      const total = (heads) => heads.reduce((sum, head, word) => sum + scores[word + 1][head], 0);
      const found = bestTree(scores);
      expect(isTree(found)).toBe(true);
      expect(total(found)).toBe(Math.max(...trees[scores.length - 2].map(total)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
