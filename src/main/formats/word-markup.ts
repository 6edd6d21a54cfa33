import { SaxesParser } from 'saxes';
import { isOn, isSignFont, shownText } from './run-format.ts';
import { equationText, type MathElement } from './word-equation.ts';

interface OpenElement extends MathElement {
  start: number;
  /** A run's font, if it shows letters as signs. */
  signFont?: string;
  /** The markup that stands in for the whole element. */
  replacement?: string;
}

const equations = new Set(['m:oMath', 'm:oMathPara']);
const unseen = new Set(['w:strike', 'w:dstrike', 'w:vanish']);

function textMarkup(text: string): string {
  return `<w:t xml:space="preserve">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</w:t>`;
}

function applyFormat(run: OpenElement, name: string, attributes: Record<string, string>): void {
  if (unseen.has(name) && isOn(attributes['w:val'])) run.replacement = '';
  const font = attributes['w:ascii'] ?? attributes['w:hAnsi'];
  if (name === 'w:rFonts' && font && isSignFont(font)) run.signFont = font;
}

/**
 * A Word document's XML, with the text that its reader sees. mammoth alone would leave equations out,
 * keep runs that are struck through or hidden, and take signs for letters.
 */
export function asShown(xml: string): string {
  const parser = new SaxesParser();
  const open: OpenElement[] = [];
  const edits: { start: number; end: number; markup: string }[] = [];
  let equationDepth = 0;

  parser.on('opentag', ({ name, attributes }) => {
    const [grandparent, parent] = [open.at(-2), open.at(-1)];
    if (grandparent && /^[wm]:r$/.test(grandparent.name)) applyFormat(grandparent, name, attributes);
    // MathType and Word's old editor save a picture. Its place must show.
    if (name === 'o:OLEObject' && parent && attributes.ProgID?.startsWith('Equation.'))
      parent.replacement = textMarkup('⟨equation⟩');
    const start = xml.lastIndexOf('<', parser.position - 1);
    const element = { name, value: attributes['m:val'], text: '', children: [], start };
    if (equationDepth > 0) parent!.children.push(element);
    if (equations.has(name)) equationDepth++;
    open.push(element);
  });
  parser.on('text', (text) => {
    if (open.length > 0) open.at(-1)!.text += text;
  });
  parser.on('closetag', ({ name }) => {
    const element = open.pop()!;
    const font = open.at(-1)?.signFont;
    if (name === 'w:t' && font) element.replacement = textMarkup(shownText(element.text, { font }));
    if (equations.has(name) && --equationDepth === 0) {
      const text = equationText(element).trim().replace(/ +/g, ' ');
      element.replacement = `<w:r>${textMarkup(name === 'm:oMathPara' ? ` ${text} ` : text)}</w:r>`;
    }
    if (element.replacement === undefined) return;
    // What lies inside goes with it.
    element.children = [];
    while (edits.length > 0 && edits.at(-1)!.start > element.start) edits.pop();
    edits.push({ start: element.start, end: parser.position, markup: element.replacement });
  });
  parser.write(xml).close();

  const kept = edits.map(({ start, markup }, at) => xml.slice(edits[at - 1]?.end ?? 0, start) + markup);
  return kept.join('') + xml.slice(edits.at(-1)?.end ?? 0);
}
