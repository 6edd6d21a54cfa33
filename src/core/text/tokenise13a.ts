const [LETTER, DIGIT, SPACE, SYMBOL, POINT, DASH] = [0, 1, 2, 3, 4, 5] as const;

// Python's white space: it has U+001C to U+001F and U+0085, which `\s` lacks, and lacks U+FEFF.
const PYTHON_SPACE =
  '\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008' +
  '\u2009\u200a\u2028\u2029\u202f\u205f\u3000';

const KINDS = new Uint8Array(0x10000).fill(LETTER);
for (const [characters, kind] of [
  ['0123456789', DIGIT],
  [PYTHON_SPACE, SPACE],
  ['!"#$%&()*+/:;<=>?@[\\]^_`{|}~', SYMBOL],
  ['.,', POINT],
  ['-', DASH],
] as const) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind;
}

function kindAt(text: string, index: number): number {
  return index >= 0 && index < text.length ? KINDS[text.charCodeAt(index)]! : SPACE;
}

function withoutMarkup(text: string): string {
  if (!/<skipped>|-\n|&/.test(text)) return text;
  return text
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
}

/**
 * The tokens of sacreBLEU's `13a` tokeniser, in one pass instead of its four substitutions. `make`
 * gets each as a span of the text without its markup, so a caller need not cut out a string.
 */
export function mapTokens13a<Token>(
  raw: string,
  make: (text: string, start: number, end: number) => Token,
): Token[] {
  const text = withoutMarkup(raw);
  const tokens: Token[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    const kind = KINDS[text.charCodeAt(at)]!;
    if (kind === LETTER || kind === DIGIT) continue;
    if (kind === DASH && kindAt(text, at - 1) !== DIGIT) continue;

    let last = at;
    let lastJoinsDigit = false;
    if (kind === POINT) {
      // 13a's substitutions take the marks of a row in pairs, so whether the last one stays with a
      // following digit depends on the row's length: `1.5` and `a..5` keep it, `a.5` does not.
      while (kindAt(text, last + 1) === POINT) last++;
      const oddRow = (last - at) % 2 === 0;
      lastJoinsDigit = kindAt(text, last + 1) === DIGIT && oddRow === (kindAt(text, at - 1) === DIGIT);
      if (lastJoinsDigit && last === at) continue;
    }

    if (at > start) tokens.push(make(text, start, at));
    start = lastJoinsDigit ? last : last + 1;
    if (kind !== SPACE) for (let mark = at; mark < start; mark++) tokens.push(make(text, mark, mark + 1));
    at = last;
  }
  if (start < text.length) tokens.push(make(text, start, text.length));
  return tokens;
}

export function tokenise13a(raw: string): string[] {
  return mapTokens13a(raw, (text, start, end) => text.slice(start, end));
}
