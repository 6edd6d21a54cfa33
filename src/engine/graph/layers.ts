import { Refusal } from '../../core/refusal.ts';
import type { Weights } from '../checkpoint/safetensors.ts';
import { Graph, type Value } from './graph.ts';
import { asUnsigned, quantiseByBlock, quantiseByOutput, transposed, type Matrix } from './quantise.ts';

/** How linear layers multiply. `uint8` gives the same numbers as `int8`, on processors where that would overflow. */
export type Arithmetic = 'fp32' | 'int8' | 'uint8';

export interface Linear {
  /** Several matrices of the same shape are stacked, and multiplied in one go. */
  names: string[];
  shape: [outputs: number, inputs: number];
  /** Folded into the weights. */
  factor?: number;
  /** For inputs with a few huge values, which would drown the rest of their row under one scale. */
  outliers?: boolean;
}

const block = Number(process.env.BLOCK ?? 32);

/** A graph that draws its weights from a checkpoint. */
export class LayerGraph extends Graph {
  readonly #weights: Weights;
  readonly #arithmetic: Arithmetic;

  constructor(weights: Weights, arithmetic: Arithmetic) {
    super();
    this.#weights = weights;
    this.#arithmetic = arithmetic;
  }

  has(name: string): boolean {
    return this.#weights.shapeOf(name) !== undefined;
  }

  /** A reader for tensors of one shape, joined end to end. The shapes are checked at once. */
  reader(names: string[], shape: number[]): () => Float32Array {
    for (const name of names) {
      const found = this.#weights.shapeOf(name)?.join(' × ');
      if (found === shape.join(' × ')) continue;
      throw new Refusal(
        `The model's weights do not fit its config.json: ${name} should be ${shape.join(' × ')}, but is ${found ?? 'missing'}. Check that both come from the same checkpoint.`,
      );
    }
    return () => {
      const parts = names.map((name) => this.#weights.read(name).data);
      if (parts.length === 1) return parts[0]!;
      const joined = new Float32Array(parts.length * parts[0]!.length);
      parts.forEach((part, index) => joined.set(part, index * part.length));
      return joined;
    };
  }

  parameter(name: string, shape: number[]): Value {
    return this.weight(shape, this.reader([name], shape));
  }

  linear(x: Value, { names, shape, factor = 1, outliers = false }: Linear): Value {
    const read = this.reader(names, shape);
    const size = { outputs: names.length * shape[0], inputs: shape[1] };
    const load = (): Matrix => {
      const data = read();
      if (factor !== 1) for (let i = 0; i < data.length; i++) data[i]! *= factor;
      return { ...size, data };
    };
    if (process.env.OUT && new RegExp(process.env.OUT).test(names[0]!)) outliers = true;
    if (
      this.#arithmetic === 'fp32' ||
      (outliers && size.inputs % block !== 0) ||
      (process.env.KEEP && new RegExp(process.env.KEEP).test(names[0]!))
    ) {
      return this.op('MatMul', [x, this.weight([size.inputs, size.outputs], () => transposed(load()))]);
    }
    return outliers ? this.#multiplyByBlock(x, size, load) : this.#multiplyByRow(x, size, load);
  }

  /** Each row of `x` gets its own scale, so that no token's result depends on the rest of its batch. */
  #multiplyByRow(x: Value, { inputs, outputs }: Omit<Matrix, 'data'>, load: () => Matrix): Value {
    const unsigned = this.#arithmetic === 'uint8';
    const [weights, scales] = this.weights(
      [
        { type: unsigned ? 'uint8' : 'int8', shape: [inputs, outputs] },
        { type: 'float32', shape: [outputs] },
      ],
      () => {
        const { values, scales } = quantiseByOutput(load());
        return [unsigned ? asUnsigned(values) : values, scales];
      },
    ) as [Value, Value];
    const largest = this.op('ReduceMax', [this.op('Abs', [x]), this.integers([-1])]);
    const range = this.op('Add', [largest, this.scalar('float32', 1e-20)]);
    const [step, zero] = [this.scalar('float32', 1 / 127), this.scalar('uint8', 128)];
    const bytes = this.op('QuantizeLinear', [this.op('Div', [x, range]), step, zero]);
    const operands = [bytes, weights, step, scales, zero, ...(unsigned ? [zero] : [])];
    return this.op('Mul', [this.op('com.microsoft:MatMulIntegerToFloat', operands), range]);
  }

  /** At accuracy level 4 the runtime scales each block of each row of `x` by itself. */
  #multiplyByBlock(x: Value, { inputs, outputs }: Omit<Matrix, 'data'>, load: () => Matrix): Value {
    const weights = this.weights(
      [
        { type: 'uint8', shape: [outputs, inputs / block, block] },
        { type: 'float32', shape: [outputs, inputs / block] },
      ],
      () => {
        const { values, scales } = quantiseByBlock(load(), block);
        return [asUnsigned(values), scales];
      },
    );
    const attributes = { K: inputs, N: outputs, bits: 8, block_size: block, accuracy_level: 4 };
    return this.op('com.microsoft:MatMulNBits', [x, ...weights], attributes);
  }
}
