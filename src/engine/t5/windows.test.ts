import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { windowsOf } from './windows.ts';

const partsOf = (text: string, room: number) =>
  windowsOf(text, (part) => part.length <= room).map(({ start, end }) => text.slice(start, end));

test('sentences come before clauses, and clauses before words', () => {
  expect(partsOf('It hurt. The drug cut pain, but only in adults.', 40)).toEqual([
    'It hurt.',
    'The drug cut pain, but only in adults.',
  ]);
  expect(partsOf('It did, but only in older adults.', 30)).toEqual(['It did,', 'but only in older adults.']);
});

test('every part fits, and nothing but white space is lost', async () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from('aB .,;\n😀')), maxLength: 200, size: 'max' });
  const property = fc.property(text, fc.integer({ min: 2, max: 40 }), (whole, room) => {
    const parts = partsOf(whole, room);
    expect(parts.filter((part) => part.length > room || !part.isWellFormed())).toEqual([]);
    expect(parts.join('').replace(/\s/g, '')).toBe(whole.replace(/\s/g, ''));
  });
  await fc.assert(property, { seed: 1 });
});
