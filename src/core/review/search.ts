export interface Search {
  text: string;
  matchCase: boolean;
  wholeWords: boolean;
}

/** What was typed is never a pattern itself. */
export function searchPattern({ text, matchCase, wholeWords }: Search): RegExp {
  const literal = text.normalize('NFC').replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const pattern = wholeWords ? String.raw`(?<![\p{L}\p{N}])${literal}(?![\p{L}\p{N}])` : literal;
  return new RegExp(pattern, matchCase ? 'gu' : 'giu');
}

/** Where case is ignored, a word that began with a capital still does. */
export function replaceMatches(text: string, pattern: RegExp, replacement: string): string {
  const capitalised = replacement.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
  return text.replace(pattern, (match) =>
    pattern.ignoreCase && /^\p{Lu}(?!\p{Lu})/u.test(match) ? capitalised : replacement,
  );
}
