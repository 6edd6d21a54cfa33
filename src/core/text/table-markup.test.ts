import { expect, test } from 'vitest';
import { toLatex, toMarkdown, toPlain } from './table-markup.ts';

const table = {
  title: 'Scores',
  columns: ['Run', 'Δ SARI'],
  rows: [
    ['t5_a|b\n<i>', '−1.5 [0.1, 2.0]'],
    ['[x](y) & \\z', '5%*'],
  ],
};

test('Markdown keeps names as text', () => {
  expect(toMarkdown(table).split('\n')).toEqual([
    '| Run | Δ SARI |',
    '| --- | ---: |',
    String.raw`| t5\_a\|b \<i\> | −1.5 [0.1, 2.0] |`,
    String.raw`| [x]\(y) \& \\z | 5%\* |`,
  ]);
});

test('LaTeX keeps names as text', () => {
  expect(toLatex(table).split('\n').slice(2, 6)).toEqual([
    String.raw`Run & $\Delta$ SARI \\`,
    String.raw`\midrule`,
    String.raw`t5\_a\textbar{}b $<$i$>$ & $-$1.5 [0.1, 2.0] \\`,
    String.raw`{[}x](y) \& \textbackslash{}z & 5\%* \\`,
  ]);
});

test('plain text lines its figures up on the right', () => {
  expect(
    toPlain(table)
      .split('\n')
      .map(({ length }) => length),
  ).toEqual([28, 28, 28]);
});
