import { mean, variance } from 'simple-statistics';
import { pointOf, type Space, type Values } from './space.ts';

const ROUNDS = 30;
const FEWEST_TRIALS = 8;

/** A kernel-weighted mean of the residuals around each level. */
function smooth(levels: number, positions: number[], residuals: number[]): number[] {
  const sums = new Float64Array(levels);
  const counts = new Float64Array(levels);
  positions.forEach((position, at) => {
    sums[position]! += residuals[at]!;
    counts[position]!++;
  });
  return Array.from({ length: levels }, (_, level) => {
    // The extra trial with no effect pulls a thinly sampled level towards zero.
    let [sum, count] = [0, 1];
    for (let other = 0; other < levels; other++) {
      const weight = Math.exp(-0.5 * ((other - level) / (levels / 10)) ** 2);
      sum += weight * sums[other]!;
      count += weight * counts[other]!;
    }
    return sum / count;
  });
}

/**
 * Each token's share of the variance that tokens explain on their own: the main effects of a functional ANOVA.
 * They come from an additive model, boosted one token at a time (Bühlmann and Yu 2003), since a sampler moves
 * tokens together and plain group means would credit one with another's effect. Empty if trials are too few.
 */
export function importance(space: Space, trials: { values: Values; score: number }[]): Values {
  if (trials.length < FEWEST_TRIALS) return {};
  const points = trials.map(({ values }) => pointOf(space, values));
  const centre = mean(trials.map(({ score }) => score));
  let residuals = trials.map(({ score }) => score - centre);
  const effects = space.map(({ levels }) => levels.map(() => 0));
  for (let round = 0; round < ROUNDS; round++) {
    const fits = space.map(({ levels }, axis) => {
      const curve = smooth(
        levels.length,
        points.map((point) => point[axis]!),
        residuals,
      );
      const left = residuals.map((residual, at) => residual - curve[points[at]![axis]!]!);
      return { axis, curve, left, error: variance(left) };
    });
    const { axis, curve, left } = fits.reduce((best, fit) => (fit.error < best.error ? fit : best));
    effects[axis] = effects[axis]!.map((effect, level) => effect + curve[level]!);
    residuals = left;
  }
  const spreads = effects.map((effect) => variance(effect));
  const total = spreads.reduce((a, b) => a + b);
  return total > 0 ? Object.fromEntries(space.map(({ token }, axis) => [token, spreads[axis]! / total])) : {};
}
