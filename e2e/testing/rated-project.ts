import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, type Studio } from './studio.ts';

/** Imports a corpus with two runs. The careful run's outputs say "probably", and the other's do not. */
export async function importTwoRuns(studio: Studio, items: number) {
  const file = (name: string, line: (number: number) => string) => {
    writeFileSync(
      join(studio.folder, name),
      Array.from({ length: items }, (_, index) => line(index + 1)).join('\n'),
    );
    return name;
  };
  const sources = file(
    'sources.txt',
    (n) => `In trial ${n}, the <b>intervention</b> probably reduced systolic pressure.`,
  );
  const careful = file('a.txt', (n) => `In study ${n}, the treatment probably lowered blood pressure.`);
  const careless = file('b.txt', (n) => `Study ${n} shows that it cures heart disease.`);
  await studio.limpid('import', studio.project, sources);
  await studio.limpid('import', studio.project, '--run', careful, '--name', 'careful');
  await studio.limpid('import', studio.project, '--run', careless, '--name', 'careless');
}

export const outputOn = (page: Page) => page.getByRole('region', { name: 'Output', exact: true });

/** Rates a queue to its end by keyboard, with the digits that `digitsFor` gives each output. */
export async function rateQueue(page: Page, count: number, digitsFor: (output: string) => string, from = 1) {
  for (let place = from; place <= count; place++) {
    await expect(page.getByRole('article', { name: `Output ${place}`, exact: true })).toBeVisible();
    await page.keyboard.type(digitsFor(await outputOn(page).innerText()));
  }
  await expect(page.getByText(`You have rated ${count} outputs`)).toBeVisible();
}
