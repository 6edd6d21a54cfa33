/** The length that Agüero-Torales et al. (CLEF 2025) chose by a sweep. */
export const baselineLength = 45;

/** The first `length` code points. */
export function truncateText(text: string, length = baselineLength): string {
  return Array.from(text.slice(0, 2 * length))
    .slice(0, length)
    .join('');
}
