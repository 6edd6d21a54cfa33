import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { unescapeCell } from '../../core/formats/cell-escapes.ts';
import { maxRecordLength, recordTooLong } from '../../core/formats/limits.ts';
import { messageOf, Refusal } from '../../core/refusal.ts';
import { readArchive } from './archive.ts';
import type { CellRow } from './delimited.ts';
import { type InputFile, nameOf, readChunks, refusalAt } from './input-file.ts';
import { isOn, type RunFormat, shownText } from './run-format.ts';

// Read with a SAX parser, since exceljs either holds the whole workbook in memory or, when it
// streams, breaks characters at the edges of its chunks.

interface Element {
  name: string;
  attributes: Record<string, string>;
  /** The values and runs of text inside it, without phonetic guides. */
  text: string;
}

function applyFormat(format: RunFormat, name: string, value: string | undefined): void {
  if (name === 'rFont') format.font = value;
  else if (name === 'vertAlign') format.raised = value === 'superscript';
  else if (name === 'u') format.underlined = isOn(value);
  else if (name === 'strike') format.deleted = isOn(value);
}

/** The elements of an XML part that have one of the `names`, each as it closes. */
async function* readElements(part: InputFile, names: string[]): AsyncGenerator<Element[]> {
  const parser = new SaxesParser();
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const elements: Element[] = [];
  let text = '';
  let inText = false;
  let phonetic = false;
  let format: RunFormat = {};
  parser.on('opentag', (tag) => {
    const name = local(tag.name);
    phonetic ||= name === 'rPh';
    inText = !phonetic && (name === 't' || name === 'v');
    applyFormat(format, name, tag.attributes.val);
  });
  const add = (piece: string): void => void (text += inText ? shownText(unescapeCell(piece), format) : '');
  parser.on('text', add);
  parser.on('cdata', add);
  parser.on('closetag', (tag) => {
    const name = local(tag.name);
    inText = false;
    phonetic &&= name !== 'rPh';
    if (name === 'r') format = {};
    if (!names.includes(name)) return;
    elements.push({ name, attributes: tag.attributes, text });
    text = '';
  });

  let pending = 0;
  for await (const chunk of readChunks(part)) {
    try {
      parser.write(chunk);
    } catch (error) {
      throw new Refusal(`${nameOf(part)} is damaged (${messageOf(error)}).`);
    }
    pending = elements.length > 0 ? 0 : pending + chunk.length;
    if (pending > maxRecordLength) throw refusalAt(part, 'in a cell', recordTooLong);
    yield elements.splice(0);
  }
}

async function allElements(part: InputFile | undefined, name: string): Promise<Element[]> {
  return part ? (await Array.fromAsync(readElements(part, [name]))).flat() : [];
}

function columnIndex(address: string): number {
  const letters = /^[A-Z]{1,3}/.exec(address)?.[0] ?? 'A';
  return letters.split('').reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

async function* readSheet(part: InputFile, strings: string[]): AsyncGenerator<CellRow> {
  let cells: string[] = [];
  let number = 0;
  for await (const elements of readElements(part, ['c', 'row'])) {
    for (const { name, attributes, text } of elements) {
      if (name === 'row') {
        number = Number(attributes.r ?? number + 1);
        yield { place: `row ${number}`, cells: Array.from(cells, (cell) => cell ?? '') };
        cells = [];
      } else if (attributes.t === 'e') {
        const cause = `the cell shows the error ${text}. Excel may have taken a text for a formula: type it again after an apostrophe.`;
        throw refusalAt(part, `cell ${attributes.r ?? ''}`, cause);
      } else {
        const index = attributes.r ? columnIndex(attributes.r) : cells.length;
        if (attributes.t === 's') cells[index] = strings[Number(text)] ?? '';
        else if (attributes.t === 'b') cells[index] = text === '1' ? 'true' : 'false';
        else if (text) cells[index] = text;
        else if (!attributes.r) cells[index] = '';
      }
    }
  }
}

export interface Sheet {
  name: string;
  rows: () => AsyncIterable<CellRow>;
}

/** The visible sheets of a workbook, in the order of its tabs. */
export async function readWorkbook(file: InputFile): Promise<Sheet[]> {
  const parts = await readArchive(file);
  const links = await allElements(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship');
  const linked = (test: (link: Record<string, string>) => boolean): InputFile | undefined => {
    const target = links.find((link) => test(link.attributes))?.attributes.Target;
    return target ? parts.get(posix.resolve('/xl', target).slice(1)) : undefined;
  };

  const strings: string[] = [];
  const shared = linked((link) => link.Type?.endsWith('/sharedStrings') ?? false);
  for await (const elements of shared ? readElements(shared, ['si']) : []) {
    for (const { text } of elements) strings.push(text);
  }

  const sheets = (await allElements(parts.get('xl/workbook.xml'), 'sheet')).flatMap(({ attributes }) => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
    const part = linked((link) => link.Id === id);
    if (!part || (attributes.state ?? 'visible') !== 'visible') return [];
    return [{ name: attributes.name ?? '', rows: () => readSheet(part, strings) }];
  });
  if (sheets.length === 0)
    throw new Refusal(`${nameOf(file)} is not an Excel workbook, or has no visible sheet.`);
  return sheets;
}
