import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { prune } from './prune.ts';
import { treebankWords } from './words.ts';

/** `tree` gives each word's tag, head and relation. The trees are model-written. */
function pruned(text, tree, length = 0) {
  const parts = tree.split(' ').map((part) => part.split('/'));
  const words = treebankWords(text).map((word, at) => {
    const [tag, head, relation] = parts[at];
    return { ...word, tag, head: Number(head), relation };
  });
  return prune(text, [words], length, seededRandom(1));
}

const framed = [
  'However, yoga eased pain after surgery.',
  'ADV/4/advmod PUNCT/4/punct NOUN/4/nsubj VERB/0/root NOUN/4/obj ADP/7/case NOUN/4/obl PUNCT/4/punct',
];

test('drops only as much as brings the text nearer to its length', () => {
  expect(pruned(...framed)).toBe('Yoga eased pain.');
  expect(pruned(...framed, 40)).toBe(framed[0]);
});

test('an apposition goes with both its commas', () => {
  const tree = 'NOUN/6/nsubj PUNCT/4/punct DET/4/det NOUN/1/appos PUNCT/1/punct VERB/0/root PUNCT/6/punct';
  expect(pruned('Aspirin, a painkiller, helped.', tree)).toBe('Aspirin helped.');
});

test.each([
  [
    'No drug eased pain after surgery.',
    'DET/2/det NOUN/3/nsubj VERB/0/root NOUN/3/obj ADP/6/case NOUN/3/obl PUNCT/3/punct',
  ],
  ['Yoga eased pain if done.', 'NOUN/2/nsubj VERB/0/root NOUN/2/obj SCONJ/5/mark VERB/2/advcl PUNCT/2/punct'],
])('keeps what limits a denial, and a condition: %s', (text, tree) => {
  expect(pruned(text, tree)).toBe(text);
});
