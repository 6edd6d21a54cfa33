import type { FromEngine, ToEngine } from './protocol.ts';
import { serve } from './serve.ts';

/** What Electron gives a utility process in place of Node's IPC channel. */
interface ParentPort {
  postMessage(message: FromEngine): void;
  on(event: 'message', listener: (event: { data: ToEngine }) => void): void;
}

const { parentPort } = process as { parentPort?: ParentPort };

if (parentPort) {
  const receive = serve((message) => parentPort.postMessage(message));
  parentPort.on('message', (event) => receive(event.data));
} else {
  process.on(
    'message',
    serve((message) => process.send!(message, () => {})),
  );
  process.on('disconnect', () => process.exit());
  // Ctrl+C reaches the whole process group. The parent decides what it means.
  process.on('SIGINT', () => {});
}
