import { closeness } from './closeness.ts';
import { length } from './length.ts';
import { structure } from './structure.ts';
import { wordCount } from './word-count.ts';
import { wordDifficulty } from './word-difficulty.ts';

/** In the order of the paper's prefix. */
export const controls = [length, structure, wordDifficulty, closeness, wordCount] as const;

export type Token = (typeof controls)[number]['token'];
export type ControlValues = Partial<Record<Token, number>>;

export const tokens: readonly Token[] = controls.map((control) => control.token);
