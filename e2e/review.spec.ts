import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, isElectron, type Studio, test } from './testing/studio.ts';

const sources = [
  'We included 14 randomised trials.',
  'Home monitoring probably reduces systolic blood pressure (MD −3.2 mmHg).',
  'The evidence is limited.',
  'The evidence is limited.',
];

async function openReview(studio: Studio) {
  // With no Fill-Mask model on disk, shading stays off.
  studio.env.HF_HUB_CACHE = join(studio.folder, 'no-models');
  const input = join(studio.folder, 'input.json');
  const records = sources.map((source, index) => ({
    snt_id: `S${index + 1}`,
    source_snt: source,
    doc_id: 900001,
    query_id: 'G1',
    query_text: '',
  }));
  writeFileSync(input, JSON.stringify(records));
  await studio.limpid('import', studio.project, input);
  await studio.limpid('generate', studio.project, '--system', 'rules', '--name', 'rules');
  await studio.limpid('generate', studio.project, '--system', 'copy', '--name', 'copy');
  const page = await studio.open('Review');
  await expect(editor(page, 1)).toBeFocused();
  return page;
}

const row = (page: Page, number: number) => page.getByRole('group', { name: `Row ${number}`, exact: true });
const editor = (page: Page, number: number) => row(page, number).getByRole('textbox');
const saved = (page: Page) =>
  expect(page.getByText('Saved', { exact: true })).toBeVisible({ timeout: 15_000 });

async function retype(page: Page, text: string) {
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(text);
}

async function tabTo(page: Page, target: ReturnType<Page['getByRole']>, key = 'Tab') {
  await expect(target).toBeVisible();
  for (
    let presses = 0;
    presses < 60 && !(await target.evaluate((element) => element === document.activeElement));
    presses++
  )
    await page.keyboard.press(key);
  await expect(target).toBeFocused();
}

test('a document is reviewed and submitted by keyboard alone', async ({ studio }) => {
  const page = await openReview(studio);
  const press = (key: string) => page.keyboard.press(`ControlOrMeta+${key}`);
  await press('Enter');
  await expect(editor(page, 2)).toBeFocused();

  await press('2');
  await expect(editor(page, 2)).toHaveValue('Home monitoring probably reduces systolic blood pressure.');
  await retype(page, 'Home checks lower blood pressure.');
  await expect(row(page, 2)).toContainText('“probably” was dropped');
  const edit = 'Home checks probably lower blood pressure.';
  await retype(page, edit);
  await expect(row(page, 2)).not.toContainText('Certainty changed');
  await press('Enter');
  await expect(page.getByText('2 of 4 confirmed').first()).toBeVisible();

  await press('z');
  await expect(editor(page, 2)).toBeFocused();
  await expect(row(page, 2).getByRole('img', { name: 'Draft' })).toBeVisible();
  await expect(editor(page, 2)).toHaveValue(edit);
  await press('Enter');

  await retype(page, 'We have little evidence.');
  await press('Enter');
  await expect(page.getByRole('button', { name: /Confirmed for S3/ })).toContainText(
    'We have little evidence.',
  );
  await press('j');
  await expect(editor(page, 4)).toHaveValue('We have little evidence.');
  await press('Enter');
  await expect(page.getByText('Every row here is confirmed.')).toBeVisible();

  await tabTo(page, page.getByRole('button', { name: 'Export…' }), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Export', exact: true })).toBeVisible();
  await tabTo(page, page.getByLabel('Team'));
  await page.keyboard.type('team');
  await tabTo(page, page.getByRole('radio', { name: 'Zipped JSON' }));
  await page.keyboard.press('ArrowDown');
  await tabTo(page, page.getByRole('button', { name: 'Validate and save' }), 'Shift+Tab');
  const submission = JSON.parse(readFileSync(await studio.saved(() => page.keyboard.press('Enter')), 'utf8'));
  expect(submission).toMatchObject(
    [sources[0], edit, 'We have little evidence.', 'We have little evidence.'].map((text) => ({
      manual: 1,
      simplified_snt: text,
    })),
  );
});

test('rows are flagged, commented on, replaced in, read and given terms', async ({ studio }) => {
  const page = await openReview(studio);
  const press = (key: string) => page.keyboard.press(`ControlOrMeta+${key}`);
  await press('b');
  await press('k');
  await page.keyboard.type('Ask the authors\n');
  await expect(row(page, 1).getByRole('img', { name: 'Has comments' })).toBeVisible();
  await expect(row(page, 1).getByRole('img', { name: 'Flagged' })).toBeVisible();

  await editor(page, 1).evaluate((field: HTMLTextAreaElement) => field.setSelectionRange(15, 25));
  await press('g');
  await expect(page.getByLabel('Plain wording')).toBeFocused();
  await page.keyboard.type('chosen by chance\n');
  await expect(row(page, 1)).toContainText('The glossary replaces “randomised” with “chosen by chance”');

  await expect(editor(page, 1)).toBeFocused();
  await press('f');
  await page.keyboard.type('limited');
  await page.keyboard.press('Tab');
  await page.keyboard.type('weak');
  await page.getByRole('button', { name: 'Replace in 2 rows' }).click();
  await expect(row(page, 1)).toBeHidden();
  await expect(editor(page, 4)).toHaveValue('The evidence is weak.');
  await expect(editor(page, 3)).toBeFocused();

  await press('p');
  await expect(page.getByRole('region', { name: 'Reading view' })).toContainText(
    'The evidence is weak. The evidence is weak.',
  );
  await page.getByRole('button', { name: sources[0] }).click();
  await expect(editor(page, 1)).toBeFocused();
  await press('z');
  await expect(editor(page, 4)).toHaveValue(sources[3]!);
});

test('typing outlives a reload, a dead backend and a second window', async ({ studio }) => {
  test.skip(isElectron, 'The desktop app has one window, and restarts its backend by itself');
  const page = await openReview(studio);
  await retype(page, 'We found 14 studies.');
  await page.reload();
  await expect(editor(page, 1)).toHaveValue('We found 14 studies.');
  await saved(page);

  await studio.killBackend();
  await editor(page, 2).fill('Typed with no backend.');
  await expect(page.getByText('Your latest changes are not saved.')).toBeVisible();
  await expect(editor(page, 2)).toHaveValue('Typed with no backend.');
  await studio.startBackend();
  await saved(page);

  const other = await studio.visit(page.url());
  await expect(editor(other, 2)).toHaveValue('Typed with no backend.');
  await editor(page, 3).fill('From the first window.');
  await saved(page);
  await editor(other, 3).fill('From the second window.');
  const conflict = row(other, 3).getByRole('group', { name: 'Conflict' });
  await expect(conflict).toContainText('From the first window.');
  await expect(editor(other, 3)).toHaveValue('From the second window.');
  await conflict.getByRole('button', { name: 'Use the other text' }).click();
  await saved(other);

  const texts = await studio.limpid(
    'export',
    studio.project,
    '--run',
    'final',
    '--format',
    'text',
    '--fill',
    'source',
  );
  expect(texts.split('\n').slice(0, 3)).toEqual([
    'We found 14 studies.',
    'Typed with no backend.',
    'From the first window.',
  ]);
});
