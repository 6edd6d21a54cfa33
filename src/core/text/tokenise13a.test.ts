import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import cases from '../../../fixtures/expected/small-cases.json' with { type: 'json' };
import { tokenise13a } from './tokenise13a.ts';

test.each(cases.tokens13a)('splits $text as sacreBLEU does', ({ text, cased, lowercased }) => {
  expect(tokenise13a(text)).toEqual(cased);
  expect(tokenise13a(text.toLowerCase())).toEqual(lowercased);
});

test("agrees with mteval-v13a's substitutions on any row of marks and digits", async () => {
  const bySubstitution = (text: string) =>
    ` ${text} `
      .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - ')
      .split(' ')
      .filter(Boolean);
  const text = fc.string({
    unit: fc.constantFrom(...Array.from("ab19..,,-- (%'é😀")),
    maxLength: 14,
    size: 'max',
  });
  await fc.assert(
    fc.property(text, (value) => {
      expect(tokenise13a(value)).toEqual(bySubstitution(value));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
