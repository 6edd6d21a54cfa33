import { fillMaskKind, statesKind } from './bert/model.ts';
import { openCheckpoint } from './checkpoint/checkpoint.ts';
import type { ModelChoice, ModelInUse } from './protocol.ts';
import { loadModel } from './runtime/load-model.ts';
import { namedDevice } from './runtime/target.ts';
import { t5Kind } from './t5/model.ts';
import type { Task } from './task.ts';

/** Makes a model ready for its main use, so that it needs no network from then on. */
export async function load(choice: ModelChoice, task: Task): Promise<ModelInUse> {
  await namedDevice(choice);
  const checkpoint = await openCheckpoint(choice, task);
  if (checkpoint.family === 't5') return (await loadModel(t5Kind, choice, task)).used;
  const fillsMasks = checkpoint.weights().shapeOf('cls.predictions.transform.dense.weight');
  return (await loadModel(fillsMasks ? fillMaskKind : statesKind, choice, task)).used;
}
