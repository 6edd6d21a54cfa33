import { expect, test } from 'vitest';
import { pearson, spearman } from './correlation.ts';

test('matches SciPy on values with ties', () => {
  const x = [1, 2, 2, 3, 5, 5, 5];
  const y = [2, 1, 4, 4, 3, 9, 7];
  expect(pearson(x, y)).toBeCloseTo(0.7105376, 6);
  expect(spearman(x, y)).toBeCloseTo(0.6702887, 6);
});

test.each([pearson, spearman])('gives null, not NaN or 1, for two pairs or no variance', (correlation) => {
  expect(correlation([1, 2], [3, 4])).toBeNull();
  expect(correlation([3, 3, 3], [1, 2, 3])).toBeNull();
});
