import { join, resolve, sep } from 'node:path';

export const scheme = 'limpid';
export const studioAddress = `${scheme}://studio/`;

export function isStudio(url: string | undefined): boolean {
  return url?.startsWith(studioAddress) ?? false;
}

/** The renderer's file for an address, or nothing if that would lie outside the renderer's folder. */
export function rendererFile(folder: string, url: string): string | undefined {
  if (!isStudio(url)) return undefined;
  const { pathname } = new URL(url);
  const path = join(folder, pathname === '/' ? 'index.html' : pathname);
  return path.startsWith(folder + sep) ? path : undefined;
}

/** The project that the system or a user named in starting the app. */
export function projectArgument(argv: string[], workingFolder: string): string | undefined {
  const path = argv.findLast((argument) => /\.limpid$/i.test(argument) && !argument.startsWith('--'));
  return path && resolve(workingFolder, path);
}
