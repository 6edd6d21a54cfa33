import { expect, test } from 'vitest';
import { cleanText, itemText, numberOf, parseJson, textOf } from './fields.ts';

test('a text is trimmed, in NFC, and has one kind of line break', () => {
  expect(cleanText('\xa0 Me\u0301nie\u0300re\r\nnext\rlast ')).toBe('Ménière\nnext\nlast');
});

test.each([
  [3, 3],
  [' 3.5 ', 3.5],
  ['3,5', 3.5],
  ['0,125', 0.125],
  ['−2', -2],
  ['1,234', undefined],
  ['', undefined],
  ['0x10', undefined],
  ['NaN', undefined],
  ['1e999', undefined],
])('the cell %j is the number %s', (cell, number) => expect(numberOf(cell)).toBe(number));

test('the limit on an item counts characters, not UTF-16 units', () => {
  expect(itemText('😀'.repeat(100_000), 'complex')).toHaveLength(200_000);
  expect(() => itemText('a'.repeat(100_001), 'complex')).toThrow(
    'complex has 100,001 characters, and the limit is 100,000',
  );
});

test('an integer above 2^53 keeps its digits', () => {
  const record = parseJson('{"doc_id":9007199254740993}') as { doc_id: unknown };
  expect(textOf(record.doc_id)).toBe('9007199254740993');
  expect(JSON.stringify(record)).toBe('{"doc_id":9007199254740993}');
});
