import type { Db } from '../project/database.ts';

export interface Clause {
  sql: string;
  params: unknown[];
}

export interface IndexQuery {
  index: 'item_search' | 'item_signs';
  match: string;
  /** What the sources that the index finds must also contain. */
  literal?: string;
}

const word = /[\p{L}\p{N}]/u;
const unspacedScript =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const sign = String.raw`(?:[^\p{L}\p{N}\s]|${unspacedScript.source})`;
const signRuns = new RegExp(`${sign}+`, 'gu');
const oneOrTwoSigns = new RegExp(`^${sign}{1,2}$`, 'u');

/**
 * A text's symbols and its characters from scripts that have no spaces, singly and in adjacent pairs,
 * spelt as code points. Project files hold the result, so a change needs a migration.
 */
export function signsOf(text: string): string {
  const terms = new Set<string>();
  for (const run of text.match(signRuns) ?? []) {
    let previous = '';
    for (const character of run) {
      const code = character.codePointAt(0)!.toString(16);
      terms.add(code);
      if (previous) terms.add(`${previous}x${code}`);
      previous = code;
    }
  }
  return [...terms].join(' ');
}

/** Items never change, so each is indexed once, when it is added. */
export function indexItemsFrom(db: Db, firstId: number): void {
  db.exec(`
    INSERT INTO main.item_search (rowid, source) SELECT id, source FROM main.item WHERE id >= ${firstId};
    INSERT INTO main.item_signs (rowid, signs) SELECT id, signs_of(source) FROM main.item WHERE id >= ${firstId};`);
}

/**
 * Every word has to occur, the last may be unfinished, and quotes make a phrase. Symbols alone, and
 * scripts that have no spaces, are sought as typed.
 */
export function indexQuery(typed: string): IndexQuery {
  const text = typed.trim().normalize('NFC');
  const terms = (text.replace(/[“”]/g, '"').match(/"[^"]*"|[^\s"]+/g) ?? []).filter((term) =>
    word.test(term),
  );
  if (terms.length === 0 || unspacedScript.test(text)) {
    return { index: 'item_signs', match: signsOf(text), ...(!oneOrTwoSigns.test(text) && { literal: text }) };
  }
  const phrases = terms.map((term) => `"${term.replace(/["\p{Cc}]/gu, ' ')}"`).join(' ');
  // A shorter beginning would match most of the index.
  return { index: 'item_search', match: /\p{L}{4}$/u.test(terms.at(-1)!) ? `${phrases} *` : phrases };
}

/** A condition on `item` for the sources that a search finds. An empty search finds them all. */
export function searchClause(text: string): Clause {
  const { index, match, literal } = indexQuery(text);
  if (match === '') return { sql: '1', params: [] };
  const sql = `item.id IN (SELECT rowid FROM ${index} WHERE ${index} MATCH ?)`;
  return literal
    ? { sql: `${sql} AND instr(item.source, ?)`, params: [match, literal] }
    : { sql, params: [match] };
}
