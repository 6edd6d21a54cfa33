import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../core/refusal.ts';
import { hubHome, isCommit } from './cache.ts';

export interface RemoteFile {
  url: string;
  commit: string;
  /** A SHA-256 of the content for large files, and a Git blob id for small ones. */
  etag: string;
  bytes: number;
}

const answerTimeoutMs = 120_000;
const maxRedirects = 5;

function endpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
}

function token(): string | undefined {
  const file = join(hubHome(), 'token');
  return process.env.HF_TOKEN?.trim() || (existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined);
}

/** `fetch` leaves the token behind when a redirect leads to another host. */
export async function askHub(
  name: string,
  url: string,
  init: RequestInit & { signal: AbortSignal },
): Promise<Response> {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) {
    throw new Refusal(
      `${name} is not fully downloaded, and HF_HUB_OFFLINE is set. Unset it and run "limpid models fetch ${name}".`,
    );
  }
  const headers = new Headers(init.headers);
  headers.set('accept-encoding', 'identity');
  const secret = token();
  try {
    if (secret) headers.set('authorization', `Bearer ${secret}`);
    return await fetch(url, { ...init, headers });
  } catch {
    if (init.signal.aborted && (init.signal.reason as Error).name === 'AbortError') throw init.signal.reason;
    throw new Refusal(
      `${name} has to be downloaded, but ${endpoint()} cannot be reached. Check the connection and HF_ENDPOINT, or name a folder that holds the model.`,
    );
  }
}

export function statusRefusal(name: string, status: number): Refusal {
  return new Refusal(
    [401, 403, 404].includes(status)
      ? `There is no model ${name} at ${endpoint()}, or it is private. Check the name and the revision, or set HF_TOKEN to a token that may read it.`
      : `${endpoint()} answered ${status} when asked for ${name}. Try again in a while.`,
  );
}

/** Undefined if the repository has no such file. */
export async function findRemoteFile(
  name: string,
  revision: string,
  file: string,
  cancel: AbortSignal,
): Promise<RemoteFile | undefined> {
  const path = file.split('/').map(encodeURIComponent).join('/');
  let url = `${endpoint()}/${name}/resolve/${encodeURIComponent(revision)}/${path}`;
  const signal = AbortSignal.any([cancel, AbortSignal.timeout(answerTimeoutMs)]);
  for (let redirects = 0; ; redirects++) {
    const { status, headers } = await askHub(name, url, { method: 'HEAD', redirect: 'manual', signal });
    if (status === 404) return undefined;
    if (status >= 400) throw statusRefusal(name, status);
    // A renamed repository redirects within the hub. A redirect to storage already has the facts.
    const next = new URL(headers.get('location') ?? url, url);
    if (
      next.href !== url &&
      next.origin === new URL(url).origin &&
      !headers.has('x-linked-size') &&
      redirects < maxRedirects
    ) {
      url = next.href;
      continue;
    }
    const commit = headers.get('x-repo-commit') ?? revision;
    const etag = /\b([0-9a-f]{64}|[0-9a-f]{40})\b/.exec(
      headers.get('x-linked-etag') ?? headers.get('etag') ?? '',
    )?.[1];
    const bytes = Number(headers.get('x-linked-size') ?? headers.get('content-length') ?? NaN);
    if (isCommit(commit) && etag && Number.isSafeInteger(bytes)) return { url, commit, etag, bytes };
    throw new Refusal(
      `${endpoint()} gave no revision, size or checksum for ${file} of ${name}, so it does not seem to be a model hub. Check HF_ENDPOINT, and any sign-in page of this network.`,
    );
  }
}

const discussions = z.object({
  discussions: z.array(
    z.object({ num: z.int(), isPullRequest: z.boolean(), author: z.object({ name: z.string() }).nullish() }),
  ),
});

/** The revision where the hub's own bot offers safetensors. Anybody can open other pull requests. */
export async function findConversion(name: string, signal: AbortSignal): Promise<string | undefined> {
  const bot = 'SFconvertbot';
  const response = await askHub(name, `${endpoint()}/api/models/${name}/discussions?author=${bot}`, {
    signal,
  });
  const list = discussions.safeParse(await response.json().catch(() => undefined)).data?.discussions;
  const pull = list?.find(({ isPullRequest, author }) => isPullRequest && author?.name === bot);
  return pull && `refs/pr/${pull.num}`;
}
