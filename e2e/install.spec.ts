import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { expect, root, test, type Studio } from './testing/studio.ts';

// These install the last commit, with the Node that the user has and none of this run's npm settings.
const node = process.env.npm_node_execpath;
const userEnv = (studio: Studio) => ({
  ...Object.fromEntries(
    Object.entries(studio.env).filter(([name]) => !/^npm_|^(WAYLAND_)?DISPLAY$/i.test(name)),
  ),
  PATH: node ? `${join(node, '..')}:${process.env.PATH}` : process.env.PATH,
  ONNXRUNTIME_NODE_INSTALL: 'skip',
});

function run(studio: Studio, cwd: string, command: string, ...args: string[]) {
  return execFileSync(command, args, { cwd, env: userEnv(studio), encoding: 'utf8', stdio: 'pipe' });
}

async function serves(studio: Studio, cwd: string, command: string, ...args: string[]) {
  const server = spawn(command, [...args, '--port', '0'], { cwd, env: userEnv(studio), detached: true });
  let messages = '';
  server.stderr.on('data', (text) => (messages += text));
  try {
    for await (const line of createInterface(server.stdout)) {
      if (!line.startsWith('http://127.0.0.1:')) continue;
      const page = await studio.visit(line);
      await expect(page.getByRole('button', { name: 'Try the sample' })).toBeVisible();
      return messages;
    }
    throw new Error(`No address was printed.\n${messages}`);
  } finally {
    if (server.exitCode === null) {
      process.kill(-server.pid!, 'SIGTERM');
      await once(server, 'exit');
    }
  }
}

async function installsAndRuns(studio: Studio, source: string) {
  const [prefix, elsewhere] = [join(studio.folder, 'prefix'), join(studio.folder, 'elsewhere')];
  for (const folder of [prefix, elsewhere]) mkdirSync(folder);
  run(studio, elsewhere, 'npm', 'install', '--prefix', prefix, '--prefer-offline', source);
  const limpid = join(prefix, 'node_modules', '.bin', 'limpid');

  writeFileSync(
    join(elsewhere, 'in.txt'),
    'We included 14 randomised controlled trials (3,208 participants).\n',
  );
  const { source: before, output } = JSON.parse(run(studio, elsewhere, limpid, 'simplify', 'in.txt'));
  expect(output).toContain('14');
  expect(output).not.toBe(before);
  expect(run(studio, elsewhere, limpid, 'parse', 'in.txt')).toMatch(/included\t_\tVERB\t.*\t0\t/);
  await serves(studio, elsewhere, limpid, 'serve', '--no-open');
}

test('a fresh clone starts, and its tarball installs and runs elsewhere', async ({ studio }) => {
  const clone = join(studio.folder, 'clone');
  run(studio, studio.folder, 'git', 'clone', root, clone);
  expect(await serves(studio, clone, 'npm', 'start', '--')).toContain('so the studio is served to a browser');
  run(studio, clone, 'npm', 'pack');
  const { version } = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
  await installsAndRuns(studio, join(clone, `limpid-${version}.tgz`));
});

test('a git URL installs and runs elsewhere', async ({ studio }) => {
  await installsAndRuns(studio, `git+${pathToFileURL(root).href}`);
});
