/** `scores[dependent][head]`. Node 0 is the root, and its own row is not read. */
type ArcScores = readonly ArrayLike<number>[];

function bestOf(nodes: readonly number[], score: (node: number) => number): number {
  return nodes.reduce((best, node) => (score(node) > score(best) ? node : best));
}

function findCycle(heads: readonly number[]): number[] | undefined {
  const reachedFrom = new Int32Array(heads.length);
  for (let start = 1; start < heads.length; start++) {
    let node = start;
    for (; node !== 0 && reachedFrom[node] === 0; node = heads[node]!) reachedFrom[node] = start;
    if (node === 0 || reachedFrom[node] !== start) continue;
    const cycle = [node];
    for (let next = heads[node]!; next !== node; next = heads[next]!) cycle.push(next);
    return cycle;
  }
  return undefined;
}

/** Chu-Liu/Edmonds: take each node's best head, shrink a cycle to one node, and solve the rest. */
function arborescence(scores: ArcScores): number[] {
  const nodes = [...scores.keys()];
  const heads = nodes.map((node) =>
    node === 0 ? 0 : bestOf(nodes, (head) => (head === node ? -Infinity : scores[node]![head]!)),
  );
  const cycle = findCycle(heads);
  if (!cycle) return heads;

  const outside = nodes.filter((node) => !cycle.includes(node));
  const gain = (node: number, head: number): number => scores[node]![head]! - scores[node]![heads[node]!]!;
  const entries = outside.map((head) => bestOf(cycle, (node) => gain(node, head)));
  const exits = outside.map((node) => bestOf(cycle, (head) => scores[node]![head]!));
  const shrunk = arborescence([
    ...outside.map((node, at) => [...outside, exits[at]!].map((head) => scores[node]![head]!)),
    [...outside.map((head, at) => gain(entries[at]!, head)), 0],
  ]);

  outside.forEach((node, at) => (heads[node] = outside[shrunk[at]!] ?? exits[at]!));
  const entered = shrunk.at(-1)!;
  heads[entries[entered]!] = outside[entered]!;
  return heads;
}

/** Far above any difference between two trees' scores. */
const ROOT_PENALTY = 1e6;

/** The head of each word in the best tree that has exactly one root word. */
export function bestTree(scores: ArcScores): number[] {
  const heads = arborescence(scores).slice(1);
  if (heads.filter((head) => head === 0).length <= 1) return heads;
  // Every tree pays once for each root word, so the best one then has only one.
  const penalised = scores.map((row) => Array.from(row).with(0, row[0]! - ROOT_PENALTY));
  return arborescence(penalised).slice(1);
}
