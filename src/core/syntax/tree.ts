/** What the parser says of one word, in Universal Dependencies' terms. */
export interface Attachment {
  tag: string;
  /** The number of the word that it depends on, from 1. The root has 0. */
  head: number;
  relation: string;
}

/** The most edges between the root word and any other. */
export function treeDepth(words: readonly Pick<Attachment, 'head'>[]): number {
  let deepest = 0;
  for (const word of words) {
    let depth = 0;
    for (let head = word.head; head !== 0; head = words[head - 1]!.head) depth++;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
