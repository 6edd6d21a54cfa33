import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { check } from '../checks/index.ts';
import { simplifyByRules } from './simplify.ts';

test('no Cochrane-auto training sentence loses a negation or a hedge, or is cut off', () => {
  const file = join(process.env.LIMPID_DATA, 'cochrane-auto/cochraneauto_sents_train.csv');
  const sources = parse(readFileSync(file), { columns: true }).map(({ complex }) => complex);
  const kinds = [
    'negation-changed',
    'certainty-changed',
    'direction-changed',
    'number-added',
    'cut-off',
    'empty',
  ];
  const harmed = sources.filter((source) =>
    check(source, simplifyByRules(source, { markers: 'complex' })).some(({ kind }) => kinds.includes(kind)),
  );
  expect(sources).toHaveLength(11_510);
  expect(harmed).toEqual([]);
});
