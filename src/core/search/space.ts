/** A value for each control token. */
export type Values = Record<string, number>;

/** A token is fixed when `min` equals `max`. */
export interface Range {
  min: number;
  max: number;
}

/** One token's candidate values, in rising order. */
export interface Axis {
  token: string;
  levels: number[];
}

export type Space = Axis[];

/** A position on each axis of a space. */
export type Point = number[];

export function levelsOf({ min, max }: Range, step: number): number[] {
  const first = Math.ceil(min / step - 1e-9);
  const count = Math.floor(max / step + 1e-9) - first + 1;
  return Array.from({ length: Math.max(0, count) }, (_, at) => Number(((first + at) * step).toFixed(4)));
}

export function spaceOf(ranges: Record<string, Range>, step: number): Space {
  return Object.entries(ranges).map(([token, range]) => ({ token, levels: levelsOf(range, step) }));
}

export function sizeOf(space: Space): number {
  return space.reduce((size, { levels }) => size * levels.length, 1);
}

export function valuesAt(space: Space, point: Point): Values {
  return Object.fromEntries(space.map(({ token, levels }, axis) => [token, levels[point[axis]!]!]));
}

export function pointOf(space: Space, values: Values): Point {
  return space.map(({ token, levels }) => levels.indexOf(values[token]!));
}

/** A point's place in the list of all points, where the last axis changes fastest. */
export function indexOf(space: Space, point: Point): number {
  return space.reduce((index, { levels }, axis) => index * levels.length + point[axis]!, 0);
}

export function pointAt(space: Space, index: number): Point {
  const point: Point = [];
  let rest = index;
  for (const { levels } of space.toReversed()) {
    point.unshift(rest % levels.length);
    rest = Math.floor(rest / levels.length);
  }
  return point;
}
