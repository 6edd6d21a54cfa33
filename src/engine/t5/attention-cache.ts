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
  readonly #spare: number;
  /** Each layer's keys and then its values, as [lanes, heads, slots, size], with room to grow at the end. */
  #arrays: Float32Array[];

  constructor(name: 'source' | 'past', lanes: number, config: T5Config) {
    this.#name = name;
    this.#lanes = lanes;
    // The past grows with every step, and each change of size moves all of it.
    this.#spare = name === 'past' ? slotStep : 0;
    this.#heads = config.num_heads;
    this.#size = config.d_kv;
    this.#arrays = Array.from({ length: 2 * decoderLayers(config) }, () => new Float32Array());
  }

  /** Gives every lane just over the slots that the fullest one needs: each step reads all of them. */
  fit(needs: number[]): void {
    const needed = Math.max(1, ...needs);
    const slots = Math.ceil(needed / slotStep) * slotStep + this.#spare;
    if (needed <= this.slots && this.slots <= slots + this.#spare) return;
    const [from, to] = [this.slots * this.#size, slots * this.#size];
    const length = this.#lanes * this.#heads * to;
    const runs = Array.from({ length: needs.length * this.#heads }, (_, run) => run);
    if (to > from) runs.reverse();
    this.#arrays = this.#arrays.map((old) => {
      const array = old.length < length ? new Float32Array(Math.max(length, 4 * old.length)) : old;
      for (const run of runs) {
        const kept = Math.min(from, needs[Math.floor(run / this.#heads)]! * this.#size);
        array.set(old.subarray(run * from, run * from + kept), run * to);
      }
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
