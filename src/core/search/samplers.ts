import { seededRandom } from '../random.ts';
import { indexOf, pointAt, pointOf, sizeOf, valuesAt, type Point, type Space, type Values } from './space.ts';
import { tpeCandidates } from './tpe.ts';

export const SAMPLERS = ['tpe', 'random', 'grid'] as const;
export type Sampler = (typeof SAMPLERS)[number];

/** TPE starts with this many random trials. */
const WARM_UP = 10;

/** Evenly spaced grids, each about twice as fine as the last, so that a short grid search still spans the space. */
function* gridPoints(space: Space): Generator<Point> {
  for (let cuts = 1; ; cuts *= 2) {
    const coarse = space.map(({ token, levels }) => ({
      token,
      levels: [
        ...new Set(
          Array.from({ length: cuts + 1 }, (_, cut) => Math.round((cut * (levels.length - 1)) / cuts)),
        ),
      ],
    }));
    for (let index = 0; index < sizeOf(coarse); index++)
      yield Object.values(valuesAt(coarse, pointAt(coarse, index)));
  }
}

/**
 * The next setting to try, never one tried before, or nothing once all have been. `ranked` holds the settings
 * so far, best first. The answer depends on the arguments alone, so a resumed study goes as an unbroken one.
 */
export function nextValues(
  sampler: Sampler,
  space: Space,
  ranked: Values[],
  seed: number,
): Values | undefined {
  const size = sizeOf(space);
  const points = ranked.map((values) => pointOf(space, values));
  const tried = new Set(points.map((point) => indexOf(space, point)));
  if (tried.size >= size) return undefined;

  const random = seededRandom(Math.imul(seed + 1, 0x9e3779b1) ^ ranked.length);
  const candidates =
    sampler === 'grid'
      ? gridPoints(space)
      : sampler === 'tpe' && ranked.length >= WARM_UP
        ? tpeCandidates(space, points, random)
        : [];
  for (const point of candidates) if (!tried.has(indexOf(space, point))) return valuesAt(space, point);

  let index = Math.floor(random() * size);
  while (tried.has(index)) index = Math.floor(random() * size);
  return valuesAt(space, pointAt(space, index));
}
