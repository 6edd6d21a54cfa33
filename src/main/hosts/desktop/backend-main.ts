import type { ToBackend } from './messages.ts';
import { portBackend } from './port-backend.ts';

const { parentPort } = process;
const receive = portBackend(
  (message) => parentPort.postMessage(message),
  () => process.exit(0),
);
parentPort.on('message', ({ data, ports }) => receive(data as ToBackend, ports));
