/** A table as text. Its first column names the rows, and the others hold figures. */
export interface TextTable {
  title: string;
  note?: string;
  columns: string[];
  rows: string[][];
}

function oneLine(cell: string): string {
  return cell.replace(/[\p{Cc}\s]+/gu, ' ');
}

export function toPlain({ columns, rows }: TextTable): string {
  const lines = [columns, ...rows].map((cells) => cells.map(oneLine));
  const widths = columns.map((_, at) => Math.max(...lines.map((cells) => cells[at]!.length)));
  return lines
    .map((cells) =>
      cells.map((cell, at) => (at === 0 ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!))),
    )
    .map((cells) => cells.join('  ').trimEnd())
    .join('\n');
}

export function toMarkdown({ columns, rows }: TextTable): string {
  // An interval's brackets are no link, and stay readable unescaped.
  const escape = (cell: string): string => oneLine(cell).replace(/[\\|*_`<>&~$]|(?<=\])[([]/g, '\\$&');
  const rule = columns.map((_, at) => (at === 0 ? '---' : '---:'));
  return [columns.map(escape), rule, ...rows.map((cells) => cells.map(escape))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '|': '\\textbar{}',
  '<': '$<$',
  '>': '$>$',
  '−': '$-$',
  '–': '--',
  Δ: '$\\Delta$',
};

/** A `tabular` with the rules of the booktabs package. */
export function toLatex({ columns, rows }: TextTable): string {
  const escape = (cell: string): string =>
    oneLine(cell)
      .replace(/[\\~^|<>−–Δ&%$#_{}]/g, (mark) => LATEX[mark] ?? `\\${mark}`)
      // At the start of a row, these would be read as arguments of the command before it.
      .replace(/^[[*]/, '{$&}');
  const line = (cells: string[]): string => `${cells.map(escape).join(' & ')} \\\\`;
  return [
    `\\begin{tabular}{l${'r'.repeat(columns.length - 1)}}`,
    '\\toprule',
    line(columns),
    '\\midrule',
    ...rows.map(line),
    '\\bottomrule',
    '\\end{tabular}',
  ].join('\n');
}
