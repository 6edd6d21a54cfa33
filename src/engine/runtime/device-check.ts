import { Graph } from '../graph/graph.ts';
import { devices, type Device } from '../protocol.ts';
import { openSession } from './session.ts';

export interface Trial {
  values: Float32Array;
  milliseconds: number;
}

/** Times the second of two runs: the first one compiles shaders and fills caches. */
export async function timed(run: () => Promise<Float32Array>): Promise<Trial> {
  await run();
  const start = performance.now();
  const values = await run();
  return { values, milliseconds: performance.now() - start };
}

/** Loose enough for TensorFloat-32 on a GPU. A broken driver is off by far more. */
export function agrees(values: Float32Array, expected: Float32Array): boolean {
  const size = expected.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  return (
    values.length === expected.length &&
    values.every((value, i) => Math.abs(value - expected[i]!) <= size / 100)
  );
}

/** A chain of matrix products, about as large as one BERT layer's. Undefined if the device cannot run it. */
async function multiplyOn(device: Device): Promise<Trial | undefined> {
  const size = 384;
  const graph = new Graph();
  const x = graph.input('x', 'float32', [size, size]);
  let y = x;
  for (let layer = 0; layer < 8; layer++) y = graph.op('Add', [graph.op('MatMul', [y, x]), x]);
  graph.output('y', y);
  const session = await openSession(graph, device).catch(() => undefined);
  if (!session) return undefined;
  const data = Float32Array.from({ length: size * size }, (_, i) => Math.sin(i * i) / 40);
  const trial = timed(async () => (await session.run({ x: { data, dims: [size, size] } }, ['y']))[0]!);
  return trial.catch(() => undefined).finally(() => session.release());
}

/** `slow` is what a software adapter comes out as. */
export type DeviceState = 'ready' | 'slow' | 'wrong' | 'missing';

const states = new Map<Device, Promise<DeviceState>>();

async function check(device: Device): Promise<DeviceState> {
  if (device === 'cpu') return 'ready';
  const trial = await multiplyOn(device);
  if (!trial) return 'missing';
  const cpu = (await multiplyOn('cpu'))!;
  if (!agrees(trial.values, cpu.values)) return 'wrong';
  return trial.milliseconds < 2 * cpu.milliseconds ? 'ready' : 'slow';
}

export function deviceState(device: Device): Promise<DeviceState> {
  if (!states.has(device)) states.set(device, check(device));
  return states.get(device)!;
}

export async function checkDevices(): Promise<{ device: Device; state: DeviceState }[]> {
  const list = [];
  for (const device of devices) list.push({ device, state: await deviceState(device) });
  return list;
}
