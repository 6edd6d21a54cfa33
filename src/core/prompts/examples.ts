import { Refusal } from '../refusal.ts';

export interface Example {
  source: string;
  simple: string;
}

/** Model-written: one for a biomedical term, one for numbers, one for a split at a discourse marker. */
export const FIXED_EXAMPLES = `Complex: Prophylactic anticoagulation may attenuate the risk of postoperative venous thromboembolism.
Simple: Blood thinners may lower the risk of blood clots after surgery.

Complex: Remission was attained by 42 of 120 participants (35%; 95% CI 27% to 44%) at the 12-week assessment.
Simple: After 12 weeks, 42 of the 120 people were free of symptoms.

Complex: The intervention ameliorated nocturnal symptoms; however, it did not confer any benefit on daytime functioning.
Simple: The treatment eased symptoms at night. But it did not help during the day.`;

/** Reads the editable form: a `Complex:` line, then a `Simple:` line, for each example. */
export function parseExamples(text: string, count: number): Example[] {
  const pairs = text.matchAll(/^[ \t]*Complex:[ \t]*(\S.*)[\r\n]+[ \t]*Simple:[ \t]*(\S.*)$/gim);
  const examples = [...pairs].map((match) => ({ source: match[1]!.trim(), simple: match[2]!.trim() }));
  if (examples.length < count) {
    throw new Refusal(
      `The prompt needs ${count} examples and has ${examples.length}. Write each as a line that starts with "Complex:" and a line that starts with "Simple:".`,
    );
  }
  return examples.slice(0, count);
}
