// A spreadsheet runs a CSV cell that starts like this as a formula (OWASP, "CSV Injection").
// Leading apostrophes count too, so that taking one off always gives the original back.
const startsFormula = /^'*[=+\-@\t\r＝＋－＠]/;

export function guardFormula(text: string): string {
  return startsFormula.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && startsFormula.test(text) ? text.slice(1) : text;
}
