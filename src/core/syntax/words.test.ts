import { expect, test } from 'vitest';
import { treebankWords } from './words.ts';

test.each([
  ["It didn't help, and we can't say why.", "It did n't help , and we ca n't say why ."],
  ['The children’s long-term pain cannot last', 'The children ’s long - term pain can not last'],
  [
    '3,208 adults (RR 0.5; p<0.001), e.g. in the U.S.',
    '3,208 adults ( RR 0.5 ; p < 0.001 ) , e.g. in the U.S.',
  ],
  ['non-invasive naïve β2 agonists vs. placebo', 'non-invasive naïve β2 agonists vs. placebo'],
])('splits %s as the treebank does', (sentence, expected) => {
  const words = treebankWords(sentence);
  expect(words.map(({ start, end }) => sentence.slice(start, end)).join(' ')).toBe(expected);
});
