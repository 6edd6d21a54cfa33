/**
 * The tree-structured Parzen estimator (Bergstra et al. 2011) on a grid, with joint kernels: the best trials
 * and the rest each give a density, and the candidate with the highest ratio of the two is tried next.
 */
import type { Random } from '../random.ts';
import type { Point, Space } from './space.ts';

const GOOD_SHARE = 0.12;
const MOST_GOOD = 25;
const CANDIDATES = 32;
/** The weight of a flat density beside the trials', so that no setting is ever ruled out. */
const PRIOR = 0.5;

/** A mixture with one kernel for each trial. `kernels[axis][centre][level]` is a probability. */
interface Density {
  points: Point[];
  weights: number[];
  total: number;
  kernels: number[][][];
}

function kernelsOf(levels: number, width: number): number[][] {
  return Array.from({ length: levels }, (_, centre) => {
    const bell = Array.from({ length: levels }, (_unused, level) =>
      Math.exp(-0.5 * ((level - centre) / width) ** 2),
    );
    const sum = bell.reduce((a, b) => a + b);
    return bell.map((height) => height / sum);
  });
}

function densityOf(space: Space, points: Point[], weights: number[], trials: number): Density {
  // Wide kernels explore and narrow ones refine, so they shrink as trials come in. Below 0.7 of a step
  // they would stop reaching a trial's neighbours.
  const kernels = space.map(({ levels }) =>
    kernelsOf(levels.length, Math.max(0.7, (0.65 * levels.length) / Math.sqrt(trials))),
  );
  return { points, weights, total: weights.reduce((a, b) => a + b, PRIOR), kernels };
}

function heightAt({ points, weights, total, kernels }: Density, point: Point): number {
  let sum = kernels.reduce((flat, axis) => flat / axis.length, PRIOR);
  for (let at = 0; at < points.length; at++) {
    let product = weights[at]!;
    for (let axis = 0; axis < point.length; axis++)
      product *= kernels[axis]![points[at]![axis]!]![point[axis]!]!;
    sum += product;
  }
  return sum / total;
}

/** The index whose stretch of the running sum holds `position`, or -1 beyond the last. */
function pick(weights: number[], position: number): number {
  let rest = position;
  return weights.findIndex((weight) => (rest -= weight) < 0);
}

function draw({ points, weights, total, kernels }: Density, random: Random): Point {
  const centre = points[pick(weights, random() * total)];
  return kernels.map((axis, at) =>
    centre === undefined
      ? Math.floor(random() * axis.length)
      : Math.max(0, pick(axis[centre[at]!]!, random())),
  );
}

/** Candidates for the next trial, the most promising first. `ranked` holds the trials so far, best first. */
export function tpeCandidates(space: Space, ranked: Point[], random: Random): Point[] {
  const count = Math.min(MOST_GOOD, Math.ceil(GOOD_SHARE * ranked.length));
  const [best, rest] = [ranked.slice(0, count), ranked.slice(count)];
  const good = densityOf(
    space,
    best,
    best.map((_, rank) => (2 * (count - rank)) / (count + 1)),
    ranked.length,
  );
  const bad = densityOf(
    space,
    rest,
    rest.map(() => 1),
    ranked.length,
  );
  return Array.from({ length: CANDIDATES }, () => draw(good, random))
    .map((point) => ({ point, ratio: heightAt(good, point) / heightAt(bad, point) }))
    .toSorted((a, b) => b.ratio - a.ratio)
    .map(({ point }) => point);
}
