import { messageOf, Refusal } from '../../core/refusal.ts';
import { readArchive } from './archive.ts';
import { type InputFile, nameOf } from './input-file.ts';

/** mammoth builds a tree of the whole text, at some thirty times the size of its XML. */
const maxXmlBytes = 20 * 2 ** 20;

interface WordElement {
  type: string;
  value?: string;
  verticalAlignment?: string;
  children?: WordElement[];
}

const plain = '0123456789+-−';
const raised = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻';

function inlineText(element: WordElement): string {
  if (element.type === 'text') return element.value ?? '';
  if (element.type === 'break' || element.type === 'tab') return ' ';
  const text = (element.children ?? []).map(inlineText).join('');
  if (element.verticalAlignment !== 'superscript') return text;
  // As plain digits, 10⁶ would become 106.
  return text.replace(/[\d+\-−]/g, (character) => raised[plain.indexOf(character)]!);
}

function paragraphsIn(element: WordElement): string[] {
  return element.type === 'paragraph'
    ? [inlineText(element)]
    : (element.children ?? []).flatMap(paragraphsIn);
}

/** The paragraphs of a Word document's body and tables, with tracked changes accepted. */
export async function readWordParagraphs(file: InputFile): Promise<string[]> {
  const parts = [...(await readArchive(file))].filter(([path]) => /\.(xml|rels)$/.test(path));
  if (parts.reduce((bytes, [, part]) => bytes + part.size, 0) > maxXmlBytes) {
    throw new Refusal(
      `${nameOf(file)} has more than the limit of 20 MiB of text and formatting. Save it as plain text.`,
    );
  }
  const { default: mammoth } = await import('mammoth');
  let paragraphs: string[] = [];
  // mammoth's own plain text joins the words around a line break, so this reads its tree.
  const transformDocument = (document: WordElement): WordElement => {
    paragraphs = paragraphsIn(document);
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ path: file.path }, { transformDocument }).catch((error: unknown) => {
    throw new Refusal(`${nameOf(file)} cannot be read as a Word document (${messageOf(error)}).`);
  });
  return paragraphs;
}
