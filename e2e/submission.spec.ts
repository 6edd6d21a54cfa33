import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from './testing/studio.ts';

const data = process.env.LIMPID_DATA;
const input = join(data ?? '', 'cochrane-auto', 'cochraneauto_sents_val.csv');

function expectSubmission(path: string) {
  const [file, ...others] = Object.values(unzipSync(readFileSync(path)));
  expect(others).toEqual([]);
  const records = JSON.parse(strFromU8(file));
  expect(records).toHaveLength(1697);
  expect(Object.keys(records[0])).toEqual([
    'pair_id',
    'para_id',
    'sent_id',
    'complex',
    'prediction',
    'run_id',
  ]);
  expect(records[0]).toMatchObject({ para_id: 0, run_id: 'Lab_task11_rules' });
  expect(records[0].prediction).toBe(records[0].complex.replace(/ \(.*\)/, ''));
}

test.describe('Cochrane-auto, from import to a submission', () => {
  test.skip(!data, 'LIMPID_DATA names no folder of public data.');

  test('in the studio, with ratings that outlive the backend', async ({ studio }) => {
    const page = await studio.open();
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Choose or drop a corpus' }).click(),
    ]);
    await chooser.setFiles(input);
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await expect(page.getByRole('table', { name: 'Items', exact: true })).toHaveAttribute(
      'aria-rowcount',
      '1698',
    );

    await studio.go('Generate');
    await page.getByLabel('System').selectOption('rules');
    await page.getByRole('button', { name: 'Generate' }).click();
    const { sari } = await scoreOnCommandLine(studio);
    await expect(page.getByText(`SARI ${sari.toFixed(1)}`)).toBeVisible();

    await page.getByRole('heading', { name: 'Generate' }).click();
    await page.keyboard.type('gr');
    for (let output = 1; output <= 5; output++) {
      await expect(page.getByRole('article', { name: `Output ${output}`, exact: true })).toBeVisible();
      await page.keyboard.type('542');
    }
    await expect(page.getByText(/^5 of [\d,]+ rated/)).toBeVisible();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
    await studio.restartBackend();
    await page.reload();
    await expect(page.getByText(/^5 of [\d,]+ rated/)).toBeVisible();

    await studio.go('Export');
    await page.getByText('CLEF 2025', { exact: true }).click();
    await page.getByLabel('Team').fill('Lab');
    const zip = await studio.saved(() => page.getByRole('button', { name: 'Validate and save' }).click());
    expectSubmission(zip);
    await studio.limpid('validate', zip, '--input', input, '--format', 'clef-2025');
  });

  test('on the command line', async ({ studio }) => {
    const zip = join(studio.folder, 'rules.zip');
    await studio.limpid('import', studio.project, input);
    await studio.limpid('generate', studio.project, '--system', 'rules', '--name', 'rules');
    await studio.limpid(
      'export',
      studio.project,
      '--run',
      'rules',
      '--format',
      'clef-2025',
      '--team',
      'Lab',
      '--output',
      zip,
    );
    expectSubmission(zip);
    await studio.limpid('validate', zip, '--input', input, '--format', 'clef-2025');
    const score = JSON.parse(await studio.limpid('score', input, '--run', zip, '--json'));
    expect(score).toMatchObject({ count: 1697, missing: 0, sari: (await scoreOnCommandLine(studio)).sari });
    // Copying the source scores 11.84.
    expect(score.sari).toBeGreaterThan(20);
  });
});

async function scoreOnCommandLine(studio) {
  await studio.limpid('simplify', input, '--system', 'rules', '--output', 'rules.jsonl');
  return JSON.parse(await studio.limpid('score', input, '--run', 'rules.jsonl', '--json'));
}
