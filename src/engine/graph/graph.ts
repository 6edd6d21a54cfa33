import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  type AttributeProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from 'onnx-buf';

const elementTypes = {
  float32: { code: DataType.FLOAT, bytes: 4 },
  int8: { code: DataType.INT8, bytes: 1 },
  uint8: { code: DataType.UINT8, bytes: 1 },
  int32: { code: DataType.INT32, bytes: 4 },
  int64: { code: DataType.INT64, bytes: 8 },
};
type ElementType = keyof typeof elementTypes;

export const float32Code = DataType.FLOAT;

/** The name of a tensor in a graph. */
export type Value = string;
type Attributes = Record<string, number | number[] | { float: number }>;

/** Tensors that are worked out together, and where each goes in the weights file. */
interface WeightGroup {
  offsets: number[];
  load: () => ArrayBufferView[];
}

// The runtime maps external weights into memory, which wants them on page boundaries.
const pageBytes = 4096;

function attribute(name: string, value: Attributes[string]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return { name, type: AttributeType.FLOAT, f: value.float };
}

/**
 * An ONNX graph under construction. Weights are only described here and read when their file is
 * written, so a graph whose weights are cached takes milliseconds to build.
 */
export class Graph {
  readonly weightGroups: WeightGroup[] = [];
  weightBytes = 0;
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly #weights: { name: Value; type: ElementType; shape: number[]; offset: number; length: number }[] =
    [];
  readonly #outputNames = new Map<Value, string>();
  #lastValue = 0;

  /** A string in `shape` names a size that varies from run to run. */
  input(name: string, type: ElementType, shape: (number | string)[]): Value {
    const dim = shape.map((size) => ({
      value:
        typeof size === 'string'
          ? { case: 'dimParam' as const, value: size }
          : { case: 'dimValue' as const, value: BigInt(size) },
    }));
    const value = { elemType: elementTypes[type].code, shape: { dim } };
    this.#inputs.push({ name, type: { value: { case: 'tensorType', value } } });
    return name;
  }

  output(name: string, value: Value): void {
    this.#outputNames.set(value, name);
    const tensor = { elemType: DataType.FLOAT };
    this.#outputs.push({ name, type: { value: { case: 'tensorType', value: tensor } } });
  }

  /** `type` is an ONNX operator, or `com.microsoft:Name` for one of the runtime's own. */
  op(type: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.opWithOutputs(1, type, inputs, attributes)[0]!;
  }

  opWithOutputs(count: number, type: string, input: Value[], attributes: Attributes = {}): Value[] {
    const [opType, domain = ''] = type.split(':').reverse();
    const output = Array.from({ length: count }, () => this.#name());
    const list = Object.entries(attributes).map(([name, value]) => attribute(name, value));
    this.#nodes.push({ opType, domain, input, output, attribute: list });
    return output;
  }

  integers(values: number[]): Value {
    return this.#constant({
      dataType: DataType.INT64,
      dims: [BigInt(values.length)],
      int64Data: values.map(BigInt),
    });
  }

  scalar(type: 'float32' | 'uint8', value: number): Value {
    const data = type === 'float32' ? { floatData: [value] } : { int32Data: [value] };
    return this.#constant({ dataType: elementTypes[type].code, ...data });
  }

  /** A 0 in `shape` keeps that size, and a -1 takes what is left. */
  reshape(value: Value, shape: number[]): Value {
    return this.op('Reshape', [value, this.integers(shape)]);
  }

  transpose(value: Value, perm: number[]): Value {
    return this.op('Transpose', [value], { perm });
  }

  /** `factor` × a bᵀ, without a transposed copy of b. */
  timesTransposed(a: Value, b: Value, factor = 1): Value {
    return this.op('com.microsoft:FusedMatMul', [a, b], { transB: 1, alpha: { float: factor } });
  }

  weight(shape: number[], load: () => Float32Array): Value {
    return this.weights([{ type: 'float32', shape }], () => [load()])[0]!;
  }

  weights(tensors: { type: ElementType; shape: number[] }[], load: () => ArrayBufferView[]): Value[] {
    const placed = tensors.map(({ type, shape }) => {
      const offset = Math.ceil(this.weightBytes / pageBytes) * pageBytes;
      const length = shape.reduce((product, size) => product * size, elementTypes[type].bytes);
      this.weightBytes = offset + length;
      return { name: this.#name(), type, shape, offset, length };
    });
    this.#weights.push(...placed);
    this.weightGroups.push({ offsets: placed.map(({ offset }) => offset), load });
    return placed.map(({ name }) => name);
  }

  toOnnx(weightsFile: string): Uint8Array {
    const weights = this.#weights.map(({ name, type, shape, offset, length }) => ({
      name,
      dataType: elementTypes[type].code,
      dims: shape.map(BigInt),
      dataLocation: DataLocation.EXTERNAL,
      externalData: Object.entries({ location: weightsFile, offset, length }).map(([key, value]) => ({
        key,
        value: String(value),
      })),
    }));
    const named = (values: Value[] = []): string[] =>
      values.map((value) => this.#outputNames.get(value) ?? value);
    const model = create(ModelProtoSchema, {
      irVersion: 9n,
      opsetImport: [
        { domain: '', version: 18n },
        { domain: 'com.microsoft', version: 1n },
      ],
      graph: {
        name: 'limpid',
        node: this.#nodes.map((node) =>
          Object.assign({}, node, { input: named(node.input), output: named(node.output) }),
        ),
        input: this.#inputs,
        output: this.#outputs,
        initializer: [...this.#constants, ...weights],
      },
    });
    return toBinary(ModelProtoSchema, model);
  }

  #constant(tensor: MessageInitShape<typeof TensorProtoSchema>): Value {
    const name = this.#name();
    this.#constants.push(Object.assign(tensor, { name }));
    return name;
  }

  #name(): Value {
    return `v${++this.#lastValue}`;
  }
}
