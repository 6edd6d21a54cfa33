import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

// The layout is that of Python's `huggingface_hub`, so that the two share their downloads.

export function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
}

export function hubCache(): string {
  return process.env.HF_HUB_CACHE || join(hubHome(), 'hub');
}

export function repositoryFolder(name: string): string {
  return join(hubCache(), `models--${name.replace('/', '--')}`);
}

export function snapshotFolder(name: string, commit: string): string {
  return join(repositoryFolder(name), 'snapshots', commit);
}

export function isCommit(revision: string): boolean {
  return /^[0-9a-f]{40}$/.test(revision);
}

export function cachedCommit(name: string, revision: string): string | undefined {
  if (isCommit(revision)) return revision;
  const path = join(repositoryFolder(name), 'refs', revision);
  const commit = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  return isCommit(commit) ? commit : undefined;
}

async function put(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.${process.pid}`, text);
  await rename(`${path}.${process.pid}`, path);
}

export function rememberCommit(name: string, revision: string, commit: string): Promise<void> {
  return put(join(repositoryFolder(name), 'refs', revision), commit);
}

function absenceMark(name: string, commit: string, file: string): string {
  return join(repositoryFolder(name), '.no_exist', commit, file);
}

export function knownAbsent(name: string, commit: string, file: string): boolean {
  return existsSync(absenceMark(name, commit, file));
}

export function rememberAbsent(name: string, commit: string, file: string): Promise<void> {
  return put(absenceMark(name, commit, file), '');
}

export interface CachedRepository {
  name: string;
  bytes: number;
  /** The files of all its snapshots. */
  files: string[];
  folders: string[];
}

async function describe(name: string): Promise<CachedRepository> {
  const root = repositoryFolder(name);
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const sizes = entries
    .filter((entry) => entry.isFile())
    .map((entry) =>
      stat(join(entry.parentPath, entry.name)).then(
        ({ size }) => size,
        () => 0,
      ),
    );
  const inSnapshots = entries.filter((entry) => entry.parentPath.startsWith(join(root, 'snapshots')));
  const files = inSnapshots.filter((entry) => !entry.isDirectory());
  return {
    name,
    bytes: (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0),
    files: files.map((entry) => entry.name),
    folders: [...new Set(files.map((entry) => entry.parentPath))],
  };
}

export async function cachedRepositories(): Promise<CachedRepository[]> {
  const folders = existsSync(hubCache()) ? await readdir(hubCache()) : [];
  const names = folders
    .filter((folder) => folder.startsWith('models--'))
    .map((folder) => folder.slice('models--'.length).replace('--', '/'));
  return Promise.all(names.map(describe));
}

export function removeRepository(name: string): Promise<void> {
  return rm(repositoryFolder(name), { recursive: true, force: true });
}
