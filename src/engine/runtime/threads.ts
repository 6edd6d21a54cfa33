import { availableParallelism } from 'node:os';

export function threads(): number {
  const asked = Number(process.env.LIMPID_THREADS);
  if (Number.isInteger(asked) && asked > 0) return asked;
  // Beyond four, about half of the processors are hyperthreads or slow cores, which hold the others up.
  const processors = availableParallelism();
  return Math.min(processors, Math.max(4, Math.floor(processors / 2)), 16);
}
