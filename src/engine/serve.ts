import { messageOf, Refusal } from '../core/refusal.ts';
import { handlers } from './handlers.ts';
import type { FromEngine, ToEngine } from './protocol.ts';
import { Scheduler, type Task } from './task.ts';

type Handler = (input: unknown, task: Task) => Promise<unknown>;

/** Returns the listener for the backend's messages. */
export function serve(post: (message: FromEngine) => void): (message: ToEngine) => void {
  const scheduler = new Scheduler();
  const running = new Map<number, AbortController>();

  async function answer({ id, method, input, priority }: Extract<ToEngine, { type: 'call' }>): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    const task: Task = {
      signal: controller.signal,
      step: scheduler.stepsOf(priority, controller.signal),
      report: (progress) => post({ type: 'progress', id, progress }),
      reportDevice: (device) => post({ type: 'device', device }),
      cleanUps: [],
    };
    try {
      post({ type: 'result', id, result: await (handlers[method] as Handler)(input, task) });
    } catch (error) {
      post({ type: 'error', id, message: messageOf(error), refusal: error instanceof Refusal });
    } finally {
      running.delete(id);
      for (const cleanUp of task.cleanUps) cleanUp();
    }
  }

  return (message) => {
    if (message.type === 'call') void answer(message);
    else running.get(message.id)?.abort();
  };
}
