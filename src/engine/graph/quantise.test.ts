import { expect, test } from 'vitest';
import { seededRandom } from '../../core/random.ts';
import { openSession } from '../runtime/session.ts';
import { Graph } from './graph.ts';
import { quantiseByOutput } from './quantise.ts';

test.each([1, 7, 64])('%i rows of the largest bytes multiply exactly on this processor', async (rows) => {
  const random = seededRandom(rows);
  const [inputs, outputs] = [66, 40];
  const data = Float32Array.from({ length: inputs * outputs }, (_, at) => (at < inputs ? 1 : random() - 0.4));
  const { values } = quantiseByOutput({ inputs, outputs, data });

  const graph = new Graph();
  const operands = [graph.input('a', 'uint8', [rows, inputs]), graph.input('b', 'int8', [inputs, outputs])];
  const one = graph.scalar('float32', 1);
  graph.output('product', graph.op('com.microsoft:MatMulIntegerToFloat', [...operands, one, one]));
  const session = await openSession(graph, 'cpu');
  const a = { data: new Uint8Array(rows * inputs).fill(255), dims: [rows, inputs] };
  const [product] = await session.run({ a, b: { data: values, dims: [inputs, outputs] } }, ['product']);
  await session.release();

  const expected = new Float32Array(outputs);
  values.forEach((value, at) => (expected[at % outputs] += 255 * value));
  expect(product.slice(-outputs)).toEqual(expected);
});
