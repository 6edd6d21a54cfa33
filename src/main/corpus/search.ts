export interface Clause {
  sql: string;
  params: unknown[];
}

const word = /[\p{L}\p{N}]/u;
const unspacedScript =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/**
 * A query for the index of words: every word has to occur, the last may be unfinished, and quotes
 * make a phrase. There is none for symbols alone, or for a script that has no spaces.
 */
export function indexQuery(text: string): string | undefined {
  const terms = (
    text
      .normalize('NFC')
      .replace(/[“”]/g, '"')
      .match(/"[^"]*"|[^\s"]+/g) ?? []
  ).filter((term) => word.test(term));
  if (terms.length === 0 || unspacedScript.test(text)) return undefined;
  const phrases = terms.map((term) => `"${term.replace(/["\p{Cc}]/gu, ' ')}"`).join(' ');
  // A shorter beginning would match most of the index.
  return /\p{L}{4}$/u.test(terms.at(-1)!) ? `${phrases} *` : phrases;
}

/** A condition on `item` for the sources that a search finds. */
export function searchClause(text: string): Clause {
  const query = indexQuery(text);
  return query
    ? { sql: 'item.id IN (SELECT rowid FROM item_search WHERE item_search MATCH ?)', params: [query] }
    : { sql: 'instr(item.source, ?)', params: [text.trim().normalize('NFC')] };
}
