import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTokeniser } from '../checkpoint/tokeniser.ts';
import { scratchCache } from '../testing/scratch-cache.ts';
import { tinyT5 } from '../testing/tiny-models.ts';
import { outputReader } from './restore.ts';

const tokeniserOf = () =>
  loadTokeniser({ main: join(scratchCache().folderOf(tinyT5().files), 'tokenizer.json') });

// The model's ids are those of `written`, so every sign in it has become the same unknown token.
test.each([
  ['a copy', 'aged ≥ 65, P < 0.05', 'aged ≥ 65, P < 0.05'],
  ['a dropped sign', 'aged ≥ 65, P < 0.05', 'so P < 0.05'],
  ['swapped clauses', 'aged ≥ 65, P < 0.05', 'P < 0.05 at ≥ 65'],
  ['signs in the same surroundings', 'dose < 5 or dose ≥ 5', 'dose < 5 or dose ≥ 5'],
  ['accents and runs of signs', 'café is ±± 3 or naïve', 'naïve ±± 3 café'],
  ['what the tokeniser flattens', 'had 10⁶ cells, 3 µg/m²', '3 µg/m² and 10⁶'],
  ['a number that was written flat', '106 of 10⁶', 'in 106'],
  ['the spelling of a special token', 'the </s> tag', 'a </s> tag'],
])('%s', (_, source, written) => {
  const tokeniser = tokeniserOf();
  expect(outputReader(source, tokeniser)(tokeniser.encode(written))).toBe(written);
});

test('a sign that nothing places is marked, not guessed', () => {
  const tokeniser = tokeniserOf();
  expect(outputReader('dose < 5 or dose ≥ 5', tokeniser)(tokeniser.encode('dose ≥ 5.'))).toBe(
    'dose \uFFFD 5.',
  );
  expect(outputReader('a < 1, b ≥ 2', tokeniser)(tokeniser.encode('x ≥ y'))).toBe('x \uFFFD y');
});
