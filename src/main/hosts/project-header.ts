/** The project that a window has open. It names it in a header of each call. */
export function projectOfRequest(headers: Record<string, string | string[] | undefined>): string | undefined {
  const id = headers['x-limpid-project'];
  return typeof id === 'string' && id ? id : undefined;
}
