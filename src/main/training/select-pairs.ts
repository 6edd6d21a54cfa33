import { flawOf, type Flaw, type Screening } from '../../core/controls/screening.ts';
import { seededRandom, shuffled } from '../../core/random.ts';
import type { NamedPair } from '../controls/measured-pairs.ts';
import type { CorpusItem } from '../import/read-corpus.ts';

export interface Selection extends Screening {
  /** Only this many items from the start, which leaves the rest for tuning. */
  first?: number;
  /** At most this many references for each source, drawn by the seed. */
  perSource?: number;
  /** The most characters in a source. */
  longest?: number;
  seed: number;
}

export type SourceItem = Pick<CorpusItem, 'id' | 'source' | 'references'>;

export async function selectPairs(
  items: AsyncIterable<SourceItem> | Iterable<SourceItem>,
  { first = Infinity, perSource = Infinity, longest = Infinity, seed, ...screening }: Selection,
): Promise<{ pairs: NamedPair[]; dropped: Map<Flaw, number> }> {
  const random = seededRandom(seed);
  const pairs: NamedPair[] = [];
  const dropped = new Map<Flaw, number>();
  let seen = 0;
  for await (const { id, source, references } of items) {
    if (seen++ >= first) break;
    if (source.length > longest) continue;
    let kept = 0;
    for (const simple of shuffled(new Set(references), random)) {
      if (kept >= perSource) break;
      const flaw = flawOf({ source, simple }, screening);
      if (flaw) {
        dropped.set(flaw, (dropped.get(flaw) ?? 0) + 1);
      } else {
        pairs.push({ id, source, simple });
        kept++;
      }
    }
  }
  return { pairs, dropped };
}
