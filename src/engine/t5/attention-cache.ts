import type { Feeds } from '../runtime/session.ts';
import { decoderLayers, type T5Config } from './config.ts';

/** One vector of the widest processors. Padding by whole vectors keeps the order, and so the bits, of every sum. */
const slotStep = 16;

/**
 * The keys and values that a batch of sentences attends to, one lane a sentence. The decoder reads
 * them in place. Slots that a sentence does not use hold stale numbers, which its mask hides.
 */
export class AttentionCache {
  slots = 0;
  readonly #name: string;
  readonly #heads: number;
  readonly #size: number;
  readonly #lanes: number;
  /** Each layer's keys and then its values, as [lanes, heads, slots, size], with room to grow at the end. */
  #arrays: Float32Array[];

  constructor(name: string, lanes: number, config: T5Config) {
    this.#name = name;
    this.#lanes = lanes;
    this.#heads = config.num_heads;
    this.#size = config.d_kv;
    this.#arrays = Array.from({ length: 2 * decoderLayers(config) }, () => new Float32Array());
  }

  /** Sets the slots of a lane to just over `needed`: every step reads all of them. */
  fit(needed: number, lanesInUse: number): void {
    const slots = Math.max(1, Math.ceil(needed / slotStep)) * slotStep;
    if (slots <= this.slots && slots >= this.slots - slotStep) return;
    const [from, to] = [this.slots * this.#size, slots * this.#size];
    const length = this.#lanes * this.#heads * to;
    const runs = Array.from({ length: lanesInUse * this.#heads }, (_, run) => run);
    if (to > from) runs.reverse();
    this.#arrays = this.#arrays.map((old) => {
      const array = old.length < length ? new Float32Array(Math.max(length, 4 * old.length)) : old;
      for (const run of runs) array.set(old.subarray(run * from, run * from + Math.min(from, to)), run * to);
      return array;
    });
    this.slots = slots;
  }

  /** Keeps a token's keys, which stand in each layer's projection at `offset`, and its values, which follow them. */
  write(lane: number, slot: number, projections: Float32Array[], offset: number): void {
    const [heads, size] = [this.#heads, this.#size];
    this.#arrays.forEach((array, index) => {
      const projection = projections[index >> 1]!;
      for (let head = 0; head < heads; head++) {
        const from = offset + ((index & 1) * heads + head) * size;
        const to = ((lane * heads + head) * this.slots + slot) * size;
        for (let i = 0; i < size; i++) array[to + i] = projection[from + i]!;
      }
    });
  }

  moveLane(from: number, to: number): void {
    const length = this.#heads * this.slots * this.#size;
    for (const array of this.#arrays) array.copyWithin(to * length, from * length, (from + 1) * length);
  }

  feeds(lanes: number): Feeds {
    const dims = [lanes, this.#heads, this.slots, this.#size];
    const length = dims.reduce((product, size) => product * size);
    const entries = this.#arrays.map((array, index) => {
      const name = `${this.#name}${index & 1 ? 'Values' : 'Keys'}${index >> 1}`;
      return [name, { data: array.subarray(0, length), dims }] as const;
    });
    return Object.fromEntries(entries);
  }
}
