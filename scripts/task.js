import { onCurrentNode } from '../bin/current-node.js';

await onCurrentNode(() => import('./tasks.ts'));
