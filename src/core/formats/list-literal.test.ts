import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseListLiteral } from './list-literal.ts';

/** As Python's `repr` writes a string, with every character outside ASCII escaped. */
function repr(text: string) {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = Array.from(text, (character) => {
    const code = character.codePointAt(0)!;
    if (character === quote || character === '\\') return `\\${character}`;
    if (code >= 32 && code < 127) return character;
    const [mark, digits] = code < 256 ? ['x', 2] : code < 65_536 ? ['u', 4] : ['U', 8];
    return `\\${mark}${code.toString(16).padStart(digits, '0')}`;
  });
  return quote + body.join('') + quote;
}

test.each([
  ['[]', []],
  [`["Crohn's disease.", 'Pain got\\xa0worse.']`, ["Crohn's disease.", 'Pain got\xa0worse.']],
  [`[ 'a\\nb' , 'it\\'s', ]`, ['a\nb', "it's"]],
  [`['ends in \\\\', '\\q', '\\101']`, ['ends in \\', '\\q', 'A']],
  [`['a], [b']`, ['a], [b']],
])('reads %s', (literal, parts) => {
  expect(parseListLiteral(literal)).toEqual(parts);
});

test.each(['', 'text', '[1, 2]', "['open", "['a' 'b']", "['a'] more", '[,]', "[['a']]", "['a\\']"])(
  'takes %s for no list of texts',
  (literal) => expect(parseListLiteral(literal)).toBeUndefined(),
);

test('reads back any list that Python writes', async () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.property(fc.array(text), (texts) => {
      expect(parseListLiteral(`[${texts.map(repr).join(', ')}]`)).toEqual(texts);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('never throws, whatever follows the bracket', async () => {
  const unit = fc.constantFrom(
    '[',
    ']',
    "'",
    '"',
    '\\',
    ',',
    ' ',
    'x',
    'u',
    'U',
    '\\U00',
    '10',
    '11',
    'ffff',
    '7',
    '\n',
  );
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 20 }), (middle) => {
      expect(parseListLiteral(`['${middle}']`) ?? []).toSatisfy((parts: unknown[]) =>
        parts.every((part) => typeof part === 'string'),
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});
