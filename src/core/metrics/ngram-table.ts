import type { Token } from './vocabulary.ts';

export const MAX_ORDER = 4;
export const COLUMNS = 3;

/**
 * Counts the 1- to 4-grams of one item in three columns, without building a string for any of them.
 * An n-gram is a row, numbered from 1 and keyed by its last token and the row of the n-gram before
 * that token. The arrays are kept from item to item.
 */
export class NgramTable {
  size = 0;
  /** By row: 0 for a unigram, up to 3. */
  orders = new Uint8Array(0);
  /** At `row * COLUMNS + column`. */
  counts = new Int32Array(0);
  #prefixes = new Int32Array(0);
  #tokens = new Int32Array(0);
  #slots = new Int32Array(0);
  #shift = 0;
  #mask = 0;

  /** Empties the table, and makes room for texts with this many tokens in all. */
  reset(tokens: number): void {
    this.counts.fill(0, 0, (this.size + 1) * COLUMNS);
    this.size = 0;
    this.#shift = Math.clz32(2 * MAX_ORDER * (tokens + 1));
    const slots = 2 ** (32 - this.#shift);
    this.#mask = slots - 1;
    if (slots <= this.#slots.length) {
      this.#slots.fill(0, 0, slots);
      return;
    }
    this.#slots = new Int32Array(slots);
    this.#prefixes = new Int32Array(slots / 2);
    this.#tokens = new Int32Array(slots / 2);
    this.orders = new Uint8Array(slots / 2);
    this.counts = new Int32Array((slots / 2) * COLUMNS);
  }

  /** With `known`, only n-grams that already have a row are counted. */
  add(text: readonly Token[], column: number, known = false): void {
    const slots = this.#slots;
    const prefixes = this.#prefixes;
    const tokens = this.#tokens;
    const { counts, orders } = this;
    const shift = this.#shift;
    for (let start = 0; start < text.length; start++) {
      const longest = Math.min(MAX_ORDER, text.length - start);
      let prefix = 0;
      for (let order = 0; order < longest; order++) {
        const token = text[start + order]!;
        let slot = Math.imul(Math.imul(prefix, 0x85ebca6b) ^ token, 0x9e3779b1) >>> shift;
        let row = slots[slot]!;
        while (row !== 0 && (tokens[row] !== token || prefixes[row] !== prefix)) {
          slot = (slot + 1) & this.#mask;
          row = slots[slot]!;
        }
        if (row === 0) {
          if (known) break;
          row = slots[slot] = ++this.size;
          prefixes[row] = prefix;
          tokens[row] = token;
          orders[row] = order;
        }
        counts[row * COLUMNS + column]!++;
        prefix = row;
      }
    }
  }
}
