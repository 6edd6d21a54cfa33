/** Four characters a token is the usual rate for English. */
export function estimateTokens(characters: number): number {
  return Math.ceil(characters / 4);
}
