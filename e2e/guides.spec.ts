import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, program, root, test } from './testing/studio.ts';

const products = { translators: ['draft.docx', 'leaflet.xlf'], researchers: ['run.zip', 'report.html'] };

for (const [guide, files] of Object.entries(products)) {
  test(`the commands in the guide for ${guide} run as written`, ({ studio }) => {
    const page = readFileSync(join(root, 'docs', `${guide}.md`), 'utf8');
    const blocks = Array.from(page.matchAll(/^```sh\r?\n(.*?)^```/gms), ([, commands]) => commands);
    copyFileSync(join(root, 'resources', 'sample.csv'), join(studio.folder, 'sample.csv'));
    const script = ['node=$1 program=$2', 'limpid() { "$node" "$program" "$@"; }', ...blocks].join('\n');
    execFileSync('bash', ['-ec', script, 'bash', process.execPath, program], {
      cwd: studio.folder,
      env: studio.env,
      stdio: 'pipe',
    });
    expect(files.filter((file) => !existsSync(join(studio.folder, file)))).toEqual([]);
  });
}
