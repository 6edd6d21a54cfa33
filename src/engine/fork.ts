import { fork } from 'node:child_process';
import type { EngineProcess } from './client.ts';
import { giveWay } from './give-way.ts';
import { packageFile } from './package-file.ts';

/** Starts the engine under plain Node: from its source if this file is source, and otherwise from the build. */
export function forkEngine({ besideWindow = false } = {}): EngineProcess {
  const leadsSession = besideWindow && process.platform === 'linux';
  const entry = import.meta.filename.endsWith('.ts') ? 'src/engine/main.ts' : 'out/main/engine.js';
  const child = fork(packageFile(entry), {
    serialization: 'advanced',
    execArgv: [],
    detached: leadsSession,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  if (besideWindow && child.pid) void giveWay(child.pid, { leadsSession });
  // Graphics drivers write warnings while they are probed. What the engine wrote matters only if it dies.
  let lastWords = '';
  child.stderr!.on('data', (text) => (lastWords = (lastWords + String(text)).slice(-2000)));
  child.once('close', () => {
    if (!child.killed) process.stderr.write(`The model engine stopped unexpectedly.\n${lastWords}`);
  });
  return {
    // A message to a process that has died is sent again after its exit, so the error needs no handling.
    post: (message) => void child.send(message, () => {}),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.once('exit', listener).once('error', listener),
    kill: () => void child.kill(),
  };
}
