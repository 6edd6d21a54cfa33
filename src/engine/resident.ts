import { exclusive } from './exclusive.ts';
import type { Task } from './task.ts';

export interface Loaded {
  /** Roughly how much memory it holds. */
  bytes: number;
  release(): Promise<void>;
}

const budgetBytes = 1.5 * 2 ** 30;

/** In the order of their last use. */
const residents = new Map<string, { loaded: Loaded; users: number }>();

async function evictIdle(): Promise<void> {
  let total = residents.values().reduce((sum, { loaded }) => sum + loaded.bytes, 0);
  for (const [key, { loaded, users }] of residents) {
    if (total <= budgetBytes || users > 0) continue;
    residents.delete(key);
    total -= loaded.bytes;
    await loaded.release();
  }
}

/** Loads a model once, and keeps it until the call has ended and other models need its room. */
export function resident<T extends Loaded>(key: string, task: Task, load: () => Promise<T>): Promise<T> {
  return exclusive(key, async () => {
    const known = residents.get(key);
    const entry = known ?? { loaded: await load(), users: 0 };
    residents.delete(key);
    residents.set(key, entry);
    entry.users++;
    task.cleanUps.push(() => entry.users--);
    if (!known) await evictIdle();
    return entry.loaded as T;
  });
}
