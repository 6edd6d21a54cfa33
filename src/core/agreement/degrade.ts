import { shuffled, type Random } from '../random.ts';

const MIN_WORDS = 6;

/**
 * A plainly worse version of a text, for an attention check: a third of its words are dropped and the
 * rest scrambled. The first and last word stay, so that only reading gives it away. Null if too short.
 */
export function degrade(text: string, random: Random): string | null {
  const words = text.trim().split(/\s+/);
  if (new Set(words).size < MIN_WORDS) return null;
  const middle = words.slice(1, -1);
  const kept = shuffled(middle.keys(), random).slice(0, Math.ceil((middle.length * 2) / 3));
  if (kept.every((index, at) => at === 0 || index > kept[at - 1]!)) kept.reverse();
  return [words[0], ...kept.map((index) => middle[index]), words.at(-1)].join(' ');
}
