const queues = new Map<string, Promise<unknown>>();

/** Runs `work` after all earlier work under the same key, so that two calls never make one thing twice. */
export async function exclusive<T>(key: string, work: () => Promise<T>): Promise<T> {
  const turn = (queues.get(key) ?? Promise.resolve()).then(work, work);
  queues.set(key, turn);
  try {
    return await turn;
  } finally {
    if (queues.get(key) === turn) queues.delete(key);
  }
}
