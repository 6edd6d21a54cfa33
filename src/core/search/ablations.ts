import type { Token } from '../controls/controls.ts';

export interface Ablation {
  /** `all`, `without-CLR` or `only-CLR`. */
  name: string;
  label: string;
  tokens: Token[];
}

/** The rows of the 2022 paper's table: all tokens, each left out, and each alone. */
export function ablationsOf(tokens: Token[]): Ablation[] {
  const all = { name: 'all', label: 'All tokens', tokens };
  if (tokens.length < 2) return [all];
  return [
    all,
    ...tokens.map((token) => ({
      name: `without-${token}`,
      label: `Without ${token}`,
      tokens: tokens.filter((other) => other !== token),
    })),
    ...tokens.map((token) => ({ name: `only-${token}`, label: `${token} alone`, tokens: [token] })),
  ];
}

/** Whether a model that was trained with these tokens can stand for the row. */
export function fitsAblation(trained: Token[], { tokens }: Ablation): boolean {
  return trained.length === tokens.length && tokens.every((token) => trained.includes(token));
}
