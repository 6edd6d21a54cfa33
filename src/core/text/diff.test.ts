import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordDiff, wordEdits } from './diff.ts';

test('keeps words and numbers whole', () => {
  expect(wordDiff('The dose was 0.5 mg.', 'The dose is 5 mg.')).toEqual([
    { change: 'kept', text: 'The dose ' },
    { change: 'removed', text: 'was 0.5 ' },
    { change: 'added', text: 'is 5 ' },
    { change: 'kept', text: 'mg.' },
  ]);
});

test('counts a replaced word once', () => {
  expect(wordEdits('We included many trials.', 'We found trials.')).toEqual({ edits: 2, words: 5 });
});

test('spells both texts, whatever they are', async () => {
  const without = (parts, left) =>
    parts.flatMap(({ change, text }) => (change === left ? [] : text)).join('');
  await fc.assert(
    fc.property(fc.string(), fc.string({ unit: 'binary' }), (before, after) => {
      const parts = wordDiff(before, after);
      expect(without(parts, 'removed')).toBe(after);
      expect(without(parts, 'added').replace(/\s/g, '')).toBe(before.replace(/\s/g, ''));
    }),
    { seed: 1 },
  );
});
