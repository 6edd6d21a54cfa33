import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceSegments, splitParagraphs, splitSentences } from './sentences.ts';

const texts = (segments) => segments.map(({ text }) => text);

test.each([
  [['The dose was 0.05 mg.', '14 trials used it.']],
  [['Some drugs (e.g. Aspirin) work, i.e. They help.', 'Others do not.']],
  [['Smith et al. (2019) found S. aureus in Fig. 2 and No. 4.', 'Dr. Jones did not.']],
  [['It was shown by Smith et al.', 'We could not repeat it.']],
  [['The U.S. Food and Drug Administration agreed.', 'Trials ran in the U.S.', 'They were small.']],
  [['Half had MS.', 'Fatigue was common.']],
  [['They took vitamin D.', 'Fractures fell.']],
  [['J. K. Smith compared A vs. B groups.', 'Was it fair?', 'No.', 'It was not!']],
  [['It was "safe."', 'mRNA levels rose.', 'pH fell.']],
  [['Pain fell (see above. It was mild) in both groups.', '(Two died.)', 'None left.']],
  [['An open bracket (never closed.', 'The next sentence.']],
  [['It works.[1,2]', 'Nobody knows why.']],
  [['1. Early surgery helps.', '2. Late surgery does not.']],
  [['Ça marche.', 'Évidemment.']],
])('splits %j', (sentences) => {
  expect(texts(splitSentences(sentences.join(' ')))).toEqual(sentences);
});

test('splits text that has no spaces', () => {
  expect(texts(splitSentences('有效。没有副作用。'))).toEqual(['有效。', '没有副作用。']);
});

test('a line is a paragraph unless it was wrapped', () => {
  expect(texts(splitParagraphs('Results\r\nPain fell in\r\nboth groups.\n\n  Sleep did not. '))).toEqual([
    'Results',
    'Pain fell in\r\nboth groups.',
    'Sleep did not.',
  ]);
});

test('rewritten sentences keep their paragraphs', () => {
  const text = 'One. Two.\n\nThree.';
  expect(replaceSegments(text, splitSentences(text), ['A.', 'B.', 'C.'])).toBe('A. B.\n\nC.');
});

test('sentences hold all of the text, at their offsets', async () => {
  const unit = fc.constantFrom(...'. ! ? ( ) [ ] " e.g. A b 1 。 é'.split(' '), ' ', ' ', '\n', '\r\n');
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      const sentences = splitSentences(text);
      expect(replaceSegments(text, sentences, texts(sentences))).toBe(text);
      expect(texts(sentences).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }),
    { seed: 1, numRuns: 500 },
  );
});
