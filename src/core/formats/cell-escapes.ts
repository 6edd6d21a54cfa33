// Workbooks spell characters that XML forbids as _xHHHH_ (ECMA-376 part 1, 22.9.2.19).

export function escapeCell(text: string): string {
  return text.replace(
    // oxlint-disable-next-line no-control-regex
    /[\0-\x08\x0b-\x1f\x7f\ufffe\uffff]|_(?=x[\da-fA-F]{4})/g,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

export function unescapeCell(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_whole, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}
