import { Refusal } from '../refusal.ts';
import { formatCount, maxTextLength } from './limits.ts';

/** One record of a table, by column. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactInteger(value);
}

/** What column names are compared by: `Snt ID`, `snt-id` and `sntId` all mean `snt_id`. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_\-\u200b]+/g, '');
}

/** The form of every text in Limpid: trimmed, in NFC, with `\n` for a line break. */
export function cleanText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text.toWellFormed().normalize('NFC').replace(/\r\n?/g, '\n').trim();
}

/** R's jsonlite, among others, writes every value as a one-element array. */
export function unwrapped(value: unknown): unknown {
  return Array.isArray(value) && value.length === 1 ? value[0] : value;
}

export function textOf(cell: unknown): string {
  const value = unwrapped(cell) ?? '';
  return cleanText(typeof value === 'string' ? value : JSON.stringify(value));
}

/** A comma is read as a decimal mark unless it could be a thousands mark, as in `1,234`. */
export function numberOf(cell: unknown): number | undefined {
  const text = textOf(cell).replace('\u2212', '-');
  if (!/^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(text)) return undefined;
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  const number = Number(text.replace(',', '.'));
  return Number.isFinite(number) ? number : undefined;
}

/** The text of an item, a reference or an output. */
export function itemText(cell: unknown, column: string): string {
  const value = unwrapped(cell);
  if (value === undefined || value === null) throw new Refusal(`${column} is missing.`);
  if (Array.isArray(value) || isFields(value))
    throw new Refusal(`${column} holds a list or an object, not a text.`);
  const text = textOf(value);
  const length = text.length > maxTextLength ? Array.from(text).length : text.length;
  if (length > maxTextLength) {
    throw new Refusal(
      `${column} has ${formatCount(length)} characters, and the limit is ${formatCount(maxTextLength)}. Split it into shorter items.`,
    );
  }
  return text;
}

// Node 22 has these, TypeScript's library does not yet.
const json = JSON as typeof JSON & {
  rawJSON(text: string): unknown;
  isRawJSON(value: unknown): boolean;
};

function isExactInteger(value: unknown): boolean {
  return json.isRawJSON(value);
}

/** A JSON number. An integer above 2^53 keeps its digits, since it may be an id. */
export function jsonNumber(digits: string): unknown {
  const number = Number(digits);
  return Number.isSafeInteger(number) || !/^-?\d+$/.test(digits) ? number : json.rawJSON(digits);
}

export function parseJson(text: string): unknown {
  if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source ? jsonNumber(context.source) : value,
  );
}
