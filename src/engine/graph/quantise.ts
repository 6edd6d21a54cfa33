/** A linear layer's weights as PyTorch keeps them: one row for each output. */
export interface Matrix {
  outputs: number;
  inputs: number;
  data: Float32Array;
}

// Rows are turned into columns a few at a time, so that the writes stay in the processor's cache.
const tile = 32;

function transposeInto(target: Float32Array | Int8Array, { outputs, inputs, data }: Matrix): void {
  for (let first = 0; first < outputs; first += tile) {
    const end = Math.min(first + tile, outputs);
    for (let input = 0; input < inputs; input++) {
      for (let output = first; output < end; output++)
        target[input * outputs + output] = data[output * inputs + input]!;
    }
  }
}

export function transposed(matrix: Matrix): Float32Array {
  const result = new Float32Array(matrix.data.length);
  transposeInto(result, matrix);
  return result;
}

/** The size that becomes 127. */
type Reach = (values: Float32Array) => number;

function largestValue(values: Float32Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]!));
  return largest;
}

/**
 * x86 processors without VNNI add two neighbouring products in 16 bits. No such sum overflows while
 * the two weights add up to 128 at most, so every processor gives the same numbers at its full speed.
 */
function largestValueOrPair(values: Float32Array): number {
  let largest = largestValue(values);
  for (let i = 1; i < values.length; i += 2)
    largest = Math.max(largest, Math.abs(values[i - 1]! + values[i]!));
  return largest;
}

/** Rounds each run of `length` weights to −127…127 in place, and returns the runs' scales. */
function roundRuns(data: Float32Array, length: number, reach: Reach): Float32Array {
  const scales = new Float32Array(data.length / length);
  for (let run = 0; run < scales.length; run++) {
    const values = data.subarray(run * length, (run + 1) * length);
    const largest = reach(values);
    const factor = largest > 0 ? 127 / largest : 0;
    for (let i = 0; i < length; i++) values[i] = Math.floor(values[i]! * factor + 0.5);
    scales[run] = largest / 127;
  }
  return scales;
}

/** The same values with a zero point of 128. */
export function asUnsigned(values: Int8Array): Uint8Array {
  const bytes = new Uint8Array(values.buffer);
  for (let i = 0; i < bytes.length; i++) bytes[i]! ^= 128;
  return bytes;
}

/** Transposed, with one scale for each output. Uses up `matrix`. */
export function quantiseByOutput(matrix: Matrix): { values: Int8Array; scales: Float32Array } {
  const scales = roundRuns(matrix.data, matrix.inputs, largestValueOrPair);
  const values = new Int8Array(matrix.data.length);
  transposeInto(values, matrix);
  return { values, scales };
}

/** With one scale for each block of an output's inputs. Uses up `matrix`. */
export function quantiseByBlock(matrix: Matrix, block: number): { values: Int8Array; scales: Float32Array } {
  const scales = roundRuns(matrix.data, block, largestValue);
  return { values: new Int8Array(matrix.data), scales };
}

/**
 * A few of T5's channels are a hundred times larger than the rest, and would leave those no bits.
 * This moves half of each channel's excess into the weights and keeps their product, as SmoothQuant
 * does (Xiao et al. 2023). The norm's gains stand in for measured activations, so it needs no data.
 */
export function balance(gains: Float32Array, weights: Float32Array): void {
  const { length } = gains;
  const squares = new Float64Array(length);
  for (let row = 0; row < weights.length; row += length) {
    for (let i = 0; i < length; i++) squares[i]! += weights[row + i]! * weights[row + i]!;
  }
  // A small gain often tames a huge input, so it says nothing of the size that comes out.
  const median = gains.map(Math.abs).sort()[length >> 1]!;
  const shifts = gains.map((gain, i) => {
    const shift = Math.sqrt(Math.max(Math.abs(gain), median) / Math.sqrt(squares[i]!));
    return shift > 0 && Number.isFinite(shift) ? shift : 1;
  });
  for (let i = 0; i < length; i++) gains[i]! /= shifts[i]!;
  for (let row = 0; row < weights.length; row += length) {
    for (let i = 0; i < length; i++) weights[row + i]! *= shifts[i]!;
  }
}
