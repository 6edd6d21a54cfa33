import { Graph } from '../graph/graph.ts';
import type { Arithmetic } from '../graph/layers.ts';
import type { Precision } from '../protocol.ts';
import { openSession } from './session.ts';

/** x86 processors without VNNI add pairs of 8-bit products in 16 bits, where the largest overflow. */
async function signedProductsAreExact(): Promise<boolean> {
  const size = 64;
  const graph = new Graph();
  const operands = [graph.input('a', 'uint8', [size, size]), graph.input('b', 'int8', [size, size])];
  const one = graph.scalar('float32', 1);
  graph.output('product', graph.op('com.microsoft:MatMulIntegerToFloat', [...operands, one, one]));
  const session = await openSession(graph, 'cpu');
  const a = { data: new Uint8Array(size * size).fill(255), dims: [size, size] };
  const b = { data: new Int8Array(size * size).fill(127), dims: [size, size] };
  const [product] = await session.run({ a, b }, ['product']);
  await session.release();
  return product![0] === size * 255 * 127;
}

let exact: Promise<boolean> | undefined;

export async function arithmeticFor(precision: Precision): Promise<Arithmetic> {
  if (precision === 'fp32') return 'fp32';
  return (await (exact ??= signedProductsAreExact())) ? 'int8' : 'uint8';
}
