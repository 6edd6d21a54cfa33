import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function packageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : packageRoot(dirname(folder));
}

/** The path of a file that ships with Limpid, whether this code runs from `src/` or from `out/`. */
export function packageFile(...parts: string[]): string {
  return join(packageRoot(import.meta.dirname), ...parts);
}
