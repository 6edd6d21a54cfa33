import { z } from 'zod';
import { type Fields, parseJson, textOf } from '../../core/formats/fields.ts';
import { Refusal } from '../../core/refusal.ts';
import type { Db } from '../project/database.ts';
import { getCorpus } from './corpora.ts';
import { type Clause, indexQuery, searchClause } from './search.ts';

export const itemQuery = z.object({
  corpusId: z.int(),
  /** Words of a source, an item's id, or a document's. */
  search: z.string().max(1000).optional(),
  documentId: z.int().optional(),
  language: z.string().optional(),
  references: z.enum(['with', 'without']).optional(),
  order: z.enum(['input', 'shortest', 'longest']).default('input'),
  offset: z.int().min(0),
  limit: z.int().min(1).max(500),
});

type ItemQuery = z.output<typeof itemQuery>;

export interface ItemRow {
  id: number;
  position: number;
  key: string;
  source: string;
  length: number;
  language: string | null;
  document: string | null;
  /** The first of its own references. */
  reference: string | null;
  referenceCount: number;
}

/** An id goes before words: somebody who pastes one wants that item or that document. */
function idClause(db: Db, corpusId: number, search: string): Clause | undefined {
  const find = (sql: string): number[] =>
    db.prepare<[number, string], number>(sql).pluck().all(corpusId, search);
  // A bare number is more often a figure in the text than a line number.
  const [itemId] = /^\d+$/.test(search) ? [] : find('SELECT id FROM item WHERE corpus_id = ? AND key = ?');
  if (itemId !== undefined) return { sql: 'item.id = ?', params: [itemId] };
  if (!/\d/.test(search) || /^\d{1,4}$/.test(search)) return undefined;
  const documents = find('SELECT id FROM document WHERE corpus_id = ? AND name = ?');
  if (documents.length === 0) return undefined;
  return {
    sql: `item.id IN (SELECT id FROM item WHERE document_id IN (${documents.join(', ')}))`,
    params: [],
  };
}

function filtersOf({ documentId, language, references }: ItemQuery): Clause[] {
  const referenced = `(EXISTS (SELECT 1 FROM reference WHERE item_id = item.id)
    OR EXISTS (SELECT 1 FROM reference WHERE reference.document_id = item.document_id))`;
  const inDocument = 'item.id IN (SELECT id FROM item WHERE document_id = ?)';
  return [
    ...(documentId === undefined ? [] : [{ sql: inDocument, params: [documentId] }]),
    ...(language === undefined ? [] : [{ sql: 'language = ?', params: [language] }]),
    ...(references ? [{ sql: references === 'with' ? referenced : `NOT ${referenced}`, params: [] }] : []),
  ];
}

function pageIds(db: Db, query: ItemQuery): { total: number; ids: number[] } {
  const { corpusId, order, offset, limit } = query;
  const { itemCount } = getCorpus(db, corpusId);
  const numbers = (sql: string, ...params: unknown[]): number[] =>
    db
      .prepare<unknown[], number>(sql)
      .pluck()
      .all(...params);
  const [first = 0] = numbers('SELECT id FROM item WHERE corpus_id = ? AND position = 0', corpusId);
  const last = first + itemCount - 1;
  const search = query.search?.trim();
  const byId = search ? idClause(db, corpusId, search) : undefined;
  const filters = filtersOf(query);

  if (order === 'input' && filters.length === 0 && !byId) {
    // The two common views need no row of `item`: one is a range of ids, the other is in the index.
    if (!search) {
      const length = Math.max(0, Math.min(limit, itemCount - offset));
      return { total: itemCount, ids: Array.from({ length }, (_, index) => first + offset + index) };
    }
    const match = indexQuery(search);
    if (match) {
      const from = `FROM item_search WHERE item_search MATCH ? AND rowid BETWEEN ${first} AND ${last}`;
      const total = numbers(`SELECT count(*) ${from}`, match)[0]!;
      const after = Math.max(0, total - offset - limit);
      if (offset <= after)
        return {
          total,
          ids: numbers(`SELECT rowid ${from} ORDER BY rowid LIMIT ? OFFSET ?`, match, limit, offset),
        };
      const size = Math.max(0, total - offset - after);
      return {
        total,
        ids: numbers(
          `SELECT rowid ${from} ORDER BY rowid DESC LIMIT ? OFFSET ?`,
          match,
          size,
          after,
        ).toReversed(),
      };
    }
  }

  const clauses = [...filters, ...(search ? [byId ?? searchClause(search)] : [])];
  const where = clauses.map(({ sql }) => ` AND ${sql}`).join('');
  const params = clauses.flatMap((clause) => clause.params);
  const matching = `WHERE id BETWEEN ${first} AND ${last}${where}`;
  const direction = order === 'longest' ? 'DESC' : 'ASC';
  const sorted =
    order === 'input'
      ? `FROM item ${matching} ORDER BY id`
      : `FROM item INDEXED BY item_by_length ${matching} ORDER BY length(source) ${direction}, id ${direction}`;
  return {
    total: clauses.length > 0 ? numbers(`SELECT count(*) FROM item ${matching}`, ...params)[0]! : itemCount,
    ids: numbers(`SELECT id ${sorted} LIMIT ? OFFSET ?`, ...params, limit, offset),
  };
}

export function browseItems(db: Db, query: ItemQuery): { total: number; rows: ItemRow[] } {
  const { total, ids } = pageIds(db, query);
  const row = db.prepare<[number], ItemRow>(
    `SELECT item.id, position, item.key, substr(source, 1, 600) AS source, length(source) AS length, language,
       document.name AS document,
       (SELECT substr(text, 1, 600) FROM reference WHERE item_id = item.id ORDER BY id LIMIT 1) AS reference,
       (SELECT count(*) FROM reference WHERE item_id = item.id) AS referenceCount
     FROM item LEFT JOIN document ON document.id = document_id WHERE item.id = ?`,
  );
  return { total, rows: ids.map((id) => row.get(id)!) };
}

export interface ItemDetail {
  key: string;
  source: string;
  language: string | null;
  references: string[];
  document: { id: number; name: string; items: number; references: string[] } | null;
  /** The rest of its original record. */
  fields: [name: string, value: string][];
}

export function itemDetail(db: Db, itemId: number): ItemDetail {
  const item = db
    .prepare<
      [number],
      Pick<ItemDetail, 'key' | 'source' | 'language'> & {
        record: string;
        corpusId: number;
        documentId: number | null;
      }
    >(
      'SELECT key, source, language, record, corpus_id AS corpusId, document_id AS documentId FROM item WHERE id = ?',
    )
    .get(itemId);
  if (!item) throw new Refusal('The project has no such item.');
  const { record, corpusId, documentId, ...shown } = item;
  const referencesOf = (owner: 'item_id' | 'document_id', id: number): string[] =>
    db.prepare<[number], string>(`SELECT text FROM reference WHERE ${owner} = ? ORDER BY id`).pluck().all(id);
  const document = db
    .prepare<[number | null], { id: number; name: string; items: number }>(
      'SELECT id, name, (SELECT count(*) FROM item WHERE document_id = document.id) AS items FROM document WHERE id = ?',
    )
    .get(documentId);
  const { mapping } = getCorpus(db, corpusId);
  return {
    ...shown,
    references: referencesOf('item_id', itemId),
    document: document ? { ...document, references: referencesOf('document_id', document.id) } : null,
    fields: Object.entries(parseJson(record) as Fields)
      .filter(([name]) => name !== mapping?.text && !mapping?.references.includes(name))
      .map(([name, value]) => [name, textOf(value)]),
  };
}
