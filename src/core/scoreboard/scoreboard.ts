import type { Criterion, Scale } from '../agreement/scales.ts';
import type { FindingKind } from '../checks/index.ts';
import type { Difference, Interval, Resampling } from '../statistics/bootstrap.ts';
import type { Scores } from '../metrics/counts.ts';
import type { Unit } from '../metrics/unit.ts';

export const baselines = ['copy', 'truncate'] as const;
/** What a row scores: a run, by its id, or a baseline, which is worked out from the sources. */
export type Entry = number | (typeof baselines)[number];

export const measures = ['sari', 'seriousShare', 'bleu', 'fkgl'] as const;
/** The figures that get an interval and a test. */
export type Measure = (typeof measures)[number];

export interface Summary extends Scores {
  /** The items behind the scores: more than `count` when they are joined into documents. */
  outputs: number;
  /** The share of those outputs with a serious finding, from 0 to 1. */
  seriousShare: number | null;
}

export interface RunScores extends Summary {
  unit: Unit;
  /** What has a reference but no output, or only some of its outputs. */
  missing: number;
  signature: string;
}

export const groupings = ['length', 'collection', 'language'] as const;
export type Grouping = (typeof groupings)[number];

export interface Slice extends Summary {
  label: string;
}

export interface RatingMeans extends Record<Criterion, number | null> {
  /** A judge's name, or null for people, who are pooled. */
  rater: string | null;
  scale: Scale;
  outputs: number;
}

export interface Row extends RunScores {
  entry: Entry;
  name: string;
  system: string;
  isBaseline: boolean;
  /** How many outputs have each kind of finding. */
  findings: Record<FindingKind, number>;
  intervals: Record<Measure, Interval | null>;
  /** From the row that the others are compared with, on the texts that both cover. */
  differences: Record<Measure, Difference | null>;
  slices: Record<Grouping, Slice[]>;
  ratings: RatingMeans[];
  /** Sentences on why this row's figures are not to be taken at face value. */
  cautions: string[];
}

export interface Scoreboard extends Resampling {
  corpus: string;
  unit: Unit;
  /** The units that this corpus can be scored in. */
  units: Unit[];
  hasReferences: boolean;
  /** What the bootstrap draws: documents where there are any, since their sentences are not independent. */
  resampled: Unit;
  against: Entry;
  rows: Row[];
  cautions: string[];
}

export interface Contrast {
  id: string;
  source: string;
  references: string[];
  /** Of the first run and of the second. `serious` names its serious findings. Without references there is no SARI. */
  sides: { text: string; sari: number | null; serious: string[] }[];
  /** The first's SARI minus the second's. Without references, one minus the outputs' similarity. */
  gap: number;
}

export interface Contrasts {
  /** Of the passages that both cover, how many each wins by SARI, and how many have the same text. */
  outcomes: { first: number; second: number; tied: number; identical: number };
  /** The largest gaps in either direction, largest first. */
  largest: Contrast[];
}
