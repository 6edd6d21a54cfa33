import { formatCount } from '../../core/formats/limits.ts';
import { Refusal } from '../../core/refusal.ts';
import type { ExportedItem, ExportFormat, Exporting } from './format.ts';

interface Block {
  kind: 'heading' | 'paragraph';
  text: string;
}

/** Puts outputs back into their paragraphs. Where there are several documents, each has its name above it. */
async function* blocksOf({ corpus, pages }: Exporting): AsyncGenerator<Block> {
  let previous: ExportedItem | undefined;
  const parts: string[] = [];
  const paragraph = (): Block[] =>
    parts.length > 0 ? [{ kind: 'paragraph', text: parts.splice(0).join(' ') }] : [];
  for await (const items of pages) {
    for (const item of items) {
      const sameDocument = item.documentId !== null && item.documentId === previous?.documentId;
      if (!sameDocument || item.paragraph !== previous?.paragraph) yield* paragraph();
      if (!sameDocument && item.document && corpus.documentCount > 1)
        yield { kind: 'heading', text: item.document };
      if (item.output) parts.push(item.output);
      previous = item;
    }
  }
  yield* paragraph();
}

export const proseFormat: ExportFormat = {
  extension: '.txt',
  async *write(exporting) {
    let text = '';
    let gap = '';
    for await (const block of blocksOf(exporting)) {
      text += `${gap}${block.text}\n`;
      gap = '\n';
      if (text.length < 65_536) continue;
      yield text;
      text = '';
    }
    yield text;
  },
};

/** The library builds the whole document in memory. */
const maxWordItems = 150_000;

async function* wordChunks(exporting: Exporting): AsyncGenerator<Uint8Array> {
  const { Document, HeadingLevel, Packer, Paragraph, TextRun } = await import('docx');
  const children = [];
  for await (const { kind, text } of blocksOf(exporting)) {
    // Word refuses a file with characters that XML forbids.
    // oxlint-disable-next-line no-control-regex
    for (const line of text.replace(/[\0-\x08\x0b-\x1f\ufffe\uffff]/g, ' ').split(/\n+/)) {
      const style = kind === 'heading' ? { heading: HeadingLevel.HEADING_1, keepNext: true } : {};
      children.push(new Paragraph({ children: [new TextRun(line)], ...style }));
    }
  }
  const body = { run: { font: 'Calibri', size: 24 }, paragraph: { spacing: { after: 160, line: 276 } } };
  const properties = { creator: 'Limpid', lastModifiedBy: 'Limpid', styles: { default: { document: body } } };
  yield await Packer.toBuffer(new Document({ ...properties, sections: [{ children }] }));
}

export const wordFormat: ExportFormat = {
  extension: '.docx',
  write(exporting) {
    if (exporting.corpus.itemCount <= maxWordItems) return wordChunks(exporting);
    throw new Refusal(
      `Limpid puts at most ${formatCount(maxWordItems)} items in a Word document. Export this corpus as prose.`,
    );
  },
};
