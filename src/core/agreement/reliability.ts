import { mean } from 'simple-statistics';
import { pearson } from '../statistics/correlation.ts';
import type { Assignment } from './assignment.ts';
import { criteria, scaleRanges, type Criterion, type Scale } from './scales.ts';

export type Answered = Assignment & Record<Criterion, number> & { raterId: number };

export interface Reliability {
  /** Pearson's r with the mean of the other raters of the same outputs, averaged over the criteria. */
  withOthers: number | null;
  /** Degraded outputs that were rated, and those that got less than their original. */
  degraded: { rated: number; caught: number };
  /** Repeats that were rated, and the mean distance from the first scores. */
  repeats: { rated: number; difference: number | null };
}

/** `peers` holds the answers that a rater is compared with, which may include the rater's own. */
export function reliabilityOf(own: Answered[], peers: Map<string, Answered[]>, scale: Scale): Reliability {
  const ratings = byOutput(own);
  const checks = (role: Assignment['role']): { check: Answered; original: Answered }[] =>
    own.flatMap((check) => {
      const original = check.role === role && ratings.get(outputKey(check.itemId, check.original!))?.[0];
      return original ? [{ check, original }] : [];
    });

  // Degrading harms fluency and adequacy. It may well leave a text shorter, and so simpler.
  const quality = (answer: Answered): number => (answer.fluency + answer.adequacy) / 2;
  const degraded = checks('degraded');
  const caught = degraded.filter(
    ({ check, original }) => quality(check) < quality(original) || quality(check) === scaleRanges[scale].min,
  );
  const repeats = checks('repeat');
  const distances = repeats.flatMap(({ check, original }) =>
    criteria.map((criterion) => Math.abs(check[criterion] - original[criterion])),
  );
  return {
    withOthers: correlationWithOthers(ratings, peers),
    degraded: { rated: degraded.length, caught: caught.length },
    repeats: { rated: repeats.length, difference: repeats.length > 0 ? mean(distances) : null },
  };
}

/** The answers that are no attention checks, by the output that they rate. */
export function byOutput(answers: Answered[]): Map<string, Answered[]> {
  return Map.groupBy(
    answers.filter(({ role }) => role === 'rating'),
    ({ itemId, text }) => outputKey(itemId, text),
  );
}

export function outputKey(itemId: number, text: string): string {
  return `${itemId} ${text}`;
}

function correlationWithOthers(own: Map<string, Answered[]>, peers: Map<string, Answered[]>): number | null {
  const shared = [...own].flatMap(([key, [answer]]) => {
    const others = peers.get(key)?.filter(({ raterId }) => raterId !== answer!.raterId) ?? [];
    return others.length > 0 ? [{ answer: answer!, others }] : [];
  });
  const correlations = criteria
    .map((criterion) =>
      pearson(
        shared.map(({ answer }) => answer[criterion]),
        shared.map(({ others }) => mean(others.map((other) => other[criterion]))),
      ),
    )
    .filter((correlation) => correlation !== null);
  return correlations.length > 0 ? mean(correlations) : null;
}
