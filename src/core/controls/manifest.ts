import { z } from 'zod';
import { Refusal } from '../refusal.ts';
import { tokens, type ControlValues } from './controls.ts';
import { roundToStep } from './prefix.ts';

export const domains = ['biomedical', 'general'] as const;
export type Domain = (typeof domains)[number];

const token = z.enum(tokens);
const values = z.partialRecord(token, z.number());

/** What a control-token model says of itself. */
export const manifestSchema = z.object({
  /** In the order of its prefix, each with the values that training showed it. */
  tokens: z.array(z.object({ token, min: z.number(), max: z.number(), median: z.number() })),
  /** The model whose ranks LMFMR stood for in training. */
  fillMask: z.string().optional(),
  /** How often a greedy decoding may be asked for one sentence. Once, unless it says so. */
  tries: z.int().min(1).optional(),
  tuned: z.record(z.enum(domains), values).optional(),
  /** The settings whose beams the `default` system chooses from. */
  guarded: z.record(z.enum(domains), z.array(values)).optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type TokenRange = Manifest['tokens'][number];

/** A value for each of the model's tokens: the one requested, or the tuned one, or the median. */
export function chooseValues(
  model: Manifest,
  requested: ControlValues,
  domain: Domain = 'biomedical',
): ControlValues {
  const known = model.tokens.map((range) => range.token);
  const unknown = tokens.find((name) => requested[name] !== undefined && !known.includes(name));
  if (unknown) {
    throw new Refusal(
      `This model was not trained with ${unknown}. Its tokens are: ${known.join(', ') || 'none'}.`,
    );
  }
  return Object.fromEntries(
    model.tokens.map(({ token: name, min, max, median }) => {
      const value = requested[name] ?? model.tuned?.[domain][name] ?? median;
      if (value < min || value > max) {
        throw new Refusal(`${name} ${value} is outside this model’s range of ${min} to ${max}.`);
      }
      return [name, roundToStep(value)];
    }),
  );
}
