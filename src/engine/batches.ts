/**
 * The rows' indices in batches of one length each. Nothing is padded, so no work is wasted and a
 * row's result is the same in any company.
 */
export function batchesOfEqualLength(lengths: number[], maxTokens: number): number[][] {
  const groups = Map.groupBy(lengths.keys(), (index) => lengths[index]!);
  return [...groups].flatMap(([length, indices]) => {
    const count = Math.ceil(indices.length / Math.max(1, Math.floor(maxTokens / length)));
    const size = Math.ceil(indices.length / count);
    return Array.from({ length: Math.ceil(indices.length / size) }, (_, batch) =>
      indices.slice(batch * size, (batch + 1) * size),
    );
  });
}
