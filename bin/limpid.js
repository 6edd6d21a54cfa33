#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { onCurrentNode } from './current-node.js';

const program = new URL('../out/main/cli.js', import.meta.url);
if (!existsSync(program)) {
  console.error('Limpid has not been built. Run "npm run build" in its folder.');
  process.exit(1);
}
await onCurrentNode(() => import(program.href));
