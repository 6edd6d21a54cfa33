import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, root, test } from './testing/studio.ts';

const samples = join(root, 'fixtures/samples/clef-2025');
const SENTENCE =
  'The authors of the included trials reported that regular supervised exercise improved walking distance, sleep and mood in older adults who were living at home or in residential care.';

test('a slider shortens the text, and a search survives a crash and ends in a run', async ({ studio }) => {
  await studio.limpid(
    'import',
    studio.project,
    join(samples, 'sentences.json'),
    '--references',
    join(samples, 'references.json'),
  );
  const page = await studio.open('Tune');
  await page.getByRole('combobox', { name: 'Decoding' }).click();
  await page.getByRole('option', { name: 'Greedy' }).click();
  await page.getByRole('combobox', { name: 'Pin a sentence' }).fill(SENTENCE);
  await page.getByRole('option', { name: SENTENCE }).click();
  await page.getByText('Text', { exact: true }).click();

  const card = page.getByRole('article').filter({ hasText: SENTENCE });
  const length = page.getByRole('slider', { name: 'Length · CLR' });
  async function rewriteAt(key: string) {
    await length.press(key);
    await expect(card).toContainText(
      `CLR ${Number(await length.getAttribute('aria-valuenow')).toFixed(2)} →`,
    );
    await expect(card).toHaveAttribute('aria-busy', 'false');
    return card.getByRole('group', { name: 'Rewrite' }).innerText();
  }
  const long = await rewriteAt('End');
  const short = await rewriteAt('Home');
  expect(short.length).toBeLessThan(long.length);
  await expect(card).toContainText(
    new RegExp(`CLR [\\d.]+ → ${(short.length / SENTENCE.length).toFixed(2)}`),
  );

  await page.getByRole('textbox', { name: 'Trials' }).fill('60');
  await expect(page.getByRole('status').filter({ hasText: /^60 trials on .* about/ })).toBeVisible();
  await page.getByRole('button', { name: 'Start the search' }).click();
  const history = page.getByRole('figure', { name: 'History' });
  await history.waitFor();

  await studio.restartBackend();
  const search = page.getByRole('combobox', { name: 'Search' });
  await expect(search).toHaveValue(/of 60 trials · paused/);
  await expect(history.locator('canvas').first()).toBeVisible();
  await page.getByRole('tabpanel').getByRole('button', { name: 'Resume' }).click();
  await expect(search).toHaveValue(/60 trials · finished/, { timeout: 180_000 });
  await expect(page.getByRole('table', { name: 'Held-out result' })).toContainText('Copy the source');

  async function saved(item: string) {
    await history.getByRole('button', { name: 'Save History' }).click();
    return readFileSync(
      await studio.saved(() => page.getByRole('menuitem', { name: item }).click()),
      'latin1',
    );
  }
  expect((await saved('Save data as CSV')).trim().split('\n')).toHaveLength(61);
  expect(await saved('Save as SVG')).toContain('Stopped early');
  expect((await saved('Save as PNG')).slice(1, 4)).toBe('PNG');

  const best = page.getByRole('region', { name: 'Best trial' });
  const clr = /CLR ([\d.]+)/.exec(await best.getByRole('heading').first().innerText())![1]!;
  await page.getByRole('table', { name: 'Trials' }).getByRole('row').filter({ hasText: 'Best' }).click();
  await expect(length).toHaveAttribute('aria-valuenow', clr);

  await best.getByRole('button', { name: 'Use in a run' }).click();
  await expect(page.getByRole('textbox', { name: 'Length (CLR)' })).toHaveValue(clr);
  await page.getByRole('button', { name: 'Generate', exact: true }).click();
  await expect(page.getByText(/SARI \d/).first()).toBeVisible({ timeout: 120_000 });
});
