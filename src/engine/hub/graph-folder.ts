import { isAbsolute, join } from 'node:path';
import { hubHome } from './cache.ts';

/** The hub cache's own place for what a library makes from its models, so that `HF_HOME` moves both. */
export function graphCache(): string {
  return join(process.env.HF_ASSETS_CACHE || join(hubHome(), 'assets'), 'limpid', 'graphs');
}

/** Where the graphs of one base model are kept. All models that come from folders share one place. */
export function graphFolder(base: string): string {
  return join(graphCache(), isAbsolute(base) ? 'folders' : `models--${base.replace('/', '--')}`);
}
