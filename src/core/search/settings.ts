import { z } from 'zod';
import type { TokenRange } from '../controls/manifest.ts';
import { STEP } from '../controls/prefix.ts';
import { units } from '../metrics/unit.ts';
import { Refusal } from '../refusal.ts';
import { formatDuration } from '../text/duration.ts';
import { SAMPLERS } from './samplers.ts';
import { levelsOf, type Range } from './space.ts';

export const MOST_TRIALS = 10_000;
export const LARGEST_SAMPLE = 5000;

/** Which sentences an experiment is scored on. */
export const sampleSettings = z.object({
  /** In sentences. Whole documents or paragraphs are taken until there are that many. */
  sample: z.int().min(1).max(LARGEST_SAMPLE).default(100),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .default(1),
  /** By default, that of the references. */
  unit: z.enum(units).optional(),
});

export const searchSettings = sampleSettings.extend({
  sampler: z.enum(SAMPLERS).default('tpe'),
  trials: z.int().min(1).max(MOST_TRIALS).default(100),
  /** A token that is not named keeps the range that the model was trained on. */
  ranges: z.record(z.string(), z.object({ min: z.number(), max: z.number() })).default({}),
  earlyStopping: z.boolean().default(true),
  /** The largest share of outputs with a serious finding that the winner may have. */
  seriousLimit: z.number().min(0).max(1).default(0.25),
  /** The share of the documents that no trial sees. */
  heldOut: z.number().min(0).max(0.5).default(0.25),
});

export type SampleSettings = z.output<typeof sampleSettings>;
export type SearchSettings = z.output<typeof searchSettings>;

/** The search of Menta and Garcia-Serrano (CLEF 2022), as far as the model's own ranges allow it. */
export function paperSearch(trained: readonly TokenRange[]): Partial<SearchSettings> & { beams: number } {
  const ranges = trained.map(({ token, min, max }) => {
    const within = (value: number): number => Math.min(max, Math.max(min, value));
    return [token, { min: within(0.3), max: within(1) }] as const;
  });
  return {
    sampler: 'tpe',
    trials: 500,
    sample: 648,
    ranges: Object.fromEntries(ranges),
    earlyStopping: false,
    seriousLimit: 1,
    beams: 8,
  };
}

/** A range for each of the model's tokens, in the model's order. */
export function completeRanges(
  trained: readonly TokenRange[],
  asked: Record<string, Range>,
): Record<string, Range> {
  const known: string[] = trained.map(({ token }) => token);
  if (known.length === 0)
    throw new Refusal('This model has no control tokens, so there is nothing to search.');
  const unknown = Object.keys(asked).find((token) => !known.includes(token));
  if (unknown)
    throw new Refusal(`This model was not trained with ${unknown}. Its tokens are: ${known.join(', ')}.`);
  return Object.fromEntries(
    trained.map((own) => {
      const { min, max } = asked[own.token] ?? own;
      const named = `${own.token} ${min === max ? min : `${min} to ${max}`}`;
      if (min < own.min || max > own.max)
        throw new Refusal(`${named} is outside this model’s range of ${own.min} to ${own.max}.`);
      if (levelsOf({ min, max }, STEP).length === 0)
        throw new Refusal(`${named} holds no value. Go from low to high, in steps of ${STEP}.`);
      return [own.token, { min, max }];
    }),
  );
}

export interface Estimate {
  trials: number;
  sentences: number;
  heldOutSentences: number;
  seconds: number;
}

export function estimateText({ trials, sentences, heldOutSentences, seconds }: Estimate): string {
  return `${trials} trials on ${sentences} sentences, with ${heldOutSentences} more held out: about ${formatDuration(seconds)}.`;
}
