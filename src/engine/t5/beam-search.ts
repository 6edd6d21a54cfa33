export interface Hypothesis {
  /** Without the start and end tokens. */
  ids: number[];
  /** The mean log-probability of its tokens, the end token included. */
  score: number;
  finished: boolean;
}

export interface Beam {
  ids: number[];
  logProbability: number;
  /** The beam of the step before that this one continues. */
  parent: number;
}

export interface SearchSettings {
  beams: number;
  maxTokens: number;
  endId: number;
}

/**
 * One sentence's beam search, with the rules of `transformers` at its defaults (length penalty 1,
 * no early stopping), so that a checkpoint writes here what it writes there. One beam is greedy search.
 */
export class BeamSearch {
  /** Empty once the search is over. */
  beams: Beam[] = [{ ids: [], logProbability: 0, parent: 0 }];
  /** Best first. */
  readonly hypotheses: Hypothesis[] = [];
  readonly #settings: SearchSettings;

  constructor(settings: SearchSettings) {
    this.#settings = settings;
  }

  /** Takes each beam's `top` likeliest tokens. One more than there are beams is enough, as only one can be the end. */
  advance(ids: ArrayLike<number>, logProbabilities: ArrayLike<number>, top: number): void {
    const { beams: width, maxTokens, endId } = this.#settings;
    const length = this.beams[0]!.ids.length + 1;
    const totals = this.beams.flatMap((beam, parent) =>
      Array.from({ length: top }, (_, k) =>
        Math.fround(beam.logProbability + logProbabilities[parent * top + k]!),
      ),
    );
    const ranking = [...totals.keys()].sort((a, b) => totals[b]! - totals[a]!);

    const next: Beam[] = [];
    for (const [rank, index] of ranking.slice(0, 2 * width).entries()) {
      const parent = Math.floor(index / top);
      const finished = ids[index] === endId;
      const extended = (): number[] => [...this.beams[parent]!.ids, ...(finished ? [] : [ids[index]!])];
      if (finished || length === maxTokens) {
        if (rank < width) this.hypotheses.push({ ids: extended(), score: totals[index]! / length, finished });
      } else if (next.length < width) next.push({ ids: extended(), logProbability: totals[index]!, parent });
    }
    this.hypotheses.sort((a, b) => b.score - a.score).splice(width);

    const toBeat = this.hypotheses[width - 1]?.score ?? -Infinity;
    this.beams = next.length > 0 && next[0]!.logProbability / length > toBeat ? next : [];
  }
}
