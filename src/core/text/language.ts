/** An item that names no language counts as English. */
export function isEnglish(language: string | null | undefined): boolean {
  return !language || /^(en|eng|english)($|[-_ ])/i.test(language);
}
