/** What the user dropped or pasted elsewhere, on its way to the Corpus screen's import. */
export type Handover = { files: File[] } | { text: string };

let waiting: Handover | undefined;

export function handOver(handover: Handover): void {
  waiting = handover;
}

/** Gives it once. */
export function takeHandover(): Handover | undefined {
  const taken = waiting;
  waiting = undefined;
  return taken;
}
