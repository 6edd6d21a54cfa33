import { describe, expect, test } from 'vitest';
import expected from '../../../fixtures/expected/meaning-checks.json' with { type: 'json' };
import { check } from './index.ts';

const kinds = (source, output, options?) => check(source, output, options).map(({ kind }) => kind);

describe('the expected cases', () => {
  test.each(expected)('$source → $output', ({ source, output, must, mustNot }) => {
    const found = kinds(source, output);
    expect(found).toEqual(expect.arrayContaining(must));
    expect(found.filter((kind) => mustNot.includes(kind))).toEqual([]);
  });
});
