import { expect, test } from 'vitest';
import { withoutBrackets } from './brackets.ts';

test.each([
  ['Pain fell (risk ratio (RR) 0.5 [0.2, 0.9]), but not sleep [3].', 'Pain fell, but not sleep.'],
  ['Pain (mostly (not always) fell.', 'Pain (mostly fell.'],
  ['a) Pain fell (a little).', 'a) Pain fell.'],
  ['Pain (crossed [brackets) fell].', 'Pain fell].'],
  ['Pain (mild)fell.', 'Pain fell.'],
])('%s', (text, outside) => {
  expect(withoutBrackets(text)).toBe(outside);
});
