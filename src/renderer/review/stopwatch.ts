/** A longer pause is a break, not work. */
const longestPause = 30_000;

/** Counts the time that each row has somebody's attention. */
export class Stopwatch {
  readonly #spent = new Map<number, number>();
  #itemId: number | undefined;
  #since = performance.now();

  /** The person is at this item from now on. */
  at(itemId: number): void {
    const now = performance.now();
    if (this.#itemId !== undefined)
      this.#spent.set(
        this.#itemId,
        (this.#spent.get(this.#itemId) ?? 0) + Math.min(longestPause, now - this.#since),
      );
    [this.#itemId, this.#since] = [itemId, now];
  }

  /** The milliseconds at an item since they were last taken. */
  take(itemId: number): number {
    this.at(itemId);
    const spent = this.#spent.get(itemId) ?? 0;
    this.#spent.delete(itemId);
    return Math.ceil(spent);
  }
}
