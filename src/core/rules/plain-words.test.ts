import { expect, test } from 'vitest';
import { withPlainWords } from './plain-words.ts';

// All texts here are model-written.
test.each([
  ['We included 14 trials with 3,208 participants.', 'We found 14 studies with 3,208 people.'],
  ['An RCT reported an adverse event.', 'A randomised controlled trial reported a side effect.'],
  ['RCTs were small. Morbidity was rare.', 'Randomised controlled trials were small. Illness was rare.'],
  ['No data were given on yoga versus rest.', 'No information was given on yoga compared with rest.'],
  ['Yoga was associated with less postoperative pain.', 'Yoga was linked to less pain after surgery.'],
  ['Co-morbidity data were missing for the data set.', 'Co-morbidity data were missing for the data set.'],
  ['Thus, further research is required.', 'So, more research is needed.'],
  ['We were unable to pool the results.', 'We could not combine the results.'],
  ['It had no impact on all-cause mortality.', 'It had no effect on death from any cause.'],
  ['Two compared yoga versus rest with a total of 90 women.', 'Two compared yoga with rest with 90 women.'],
  [
    'We judged the gap between yoga versus rest as unclear.',
    'We rated the gap between yoga and rest as unclear.',
  ],
  ['Pain fell; there was no harm.', 'Pain fell. There was no harm.'],
  ['However, the pain came back.', 'But the pain came back.'],
  [
    'A total of twelve trials examining women undergoing surgery.',
    'Twelve studies looking at women having surgery.',
  ],
  ['An exacerbation was observed.', 'A flare-up was seen.'],
])('“%s” becomes “%s”', (text, plain) => {
  expect(withPlainWords(text)).toBe(plain);
});

test.each([
  'We sought randomised controlled trials (RCTs).',
  'Each child completed 40 trials.',
  'They used trial and error, or a trial of labour.',
  'We included 200 women.',
  'Two flaws stood out: the size was small; the time was short.',
  'Pain fell (one study; the time was short).',
  'Pain fell compared with rest (5 versus 9).',
  'The Neonatal Research Network ran the Heart Trial.',
  'Pain was due to cancer, and women were required to fast.',
  'It was identified as a risk.',
  'The node lies superior to the vein.',
  'The retrials and subtrials mean nothing.',
])('“%s” stays', (text) => {
  expect(withPlainWords(text)).toBe(text);
});
