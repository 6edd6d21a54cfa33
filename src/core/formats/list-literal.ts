const escapes: Record<string, string> = {
  '\\': '\\',
  "'": "'",
  '"': '"',
  '\n': '',
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

const escape = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[0-7]{1,3}|[^])/g;

function unescaped(body: string): string {
  return body.replace(escape, (whole, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8));
    if (code.length > 1) return String.fromCodePoint(parseInt(code.slice(1), 16));
    // Python keeps the backslash of an escape that it does not know.
    return escapes[code] ?? whole;
  });
}

/** Reads a list of strings as Python's `repr` writes it. Anything else gives `undefined`. */
export function parseListLiteral(literal: string): string[] | undefined {
  const text = literal.trim();
  if (!text.startsWith('[')) return undefined;
  const parts: string[] = [];
  const skipSpace = (from: number): number => {
    while (/\s/.test(text[from] ?? '')) from++;
    return from;
  };

  let at = skipSpace(1);
  while (text[at] === "'" || text[at] === '"') {
    let end = at + 1;
    while (end < text.length && text[end] !== text[at]) end += text[end] === '\\' ? 2 : 1;
    if (end >= text.length) return undefined;
    parts.push(unescaped(text.slice(at + 1, end)));
    at = skipSpace(end + 1);
    if (text[at] !== ',') break;
    at = skipSpace(at + 1);
  }
  return text[at] === ']' && at === text.length - 1 ? parts : undefined;
}
