import { type Fields, textOf } from './fields.ts';
import { hasPairIds, type Layout } from './layouts.ts';
import { outputField, repeatedFields } from './submission.ts';

export interface RecordRules {
  layout: Layout;
  /** False for a tab-separated submission, where every value is text. */
  typed: boolean;
}

const describe = (value: unknown): string => JSON.stringify(value).slice(0, 60);

/** What is wrong with one record of a submission, given the input record that it answers. */
export function recordProblems({ layout, typed }: RecordRules, fields: Fields, input: Fields): string[] {
  const repeated = repeatedFields(layout, input);
  const output = outputField(layout);
  const wanted = [...Object.keys(repeated), output, 'run_id', ...(hasPairIds(layout) ? [] : ['manual'])];
  const problems = [
    ...wanted.filter((name) => !Object.hasOwn(fields, name)).map((name) => `${name} is missing.`),
    ...Object.keys(fields)
      .filter((name) => !wanted.includes(name))
      .map((name) => `${describe(name)} is not a field of a submission.`),
  ];

  for (const name of [output, 'run_id']) {
    if (name in fields && typeof fields[name] !== 'string') {
      problems.push(`${name} is ${describe(fields[name])}, and has to be a string.`);
    }
  }
  const flags: unknown[] = typed ? [0, 1] : ['0', '1'];
  if (wanted.includes('manual') && 'manual' in fields && !flags.includes(fields.manual)) {
    problems.push(`manual is ${describe(fields.manual)}, and has to be the integer 0 or 1.`);
  }
  for (const [name, value] of Object.entries(repeated)) {
    if (!(name in fields)) continue;
    if (textOf(fields[name]) !== textOf(value)) problems.push(`${name} differs from the input's.`);
    else if (typed && typeof fields[name] !== typeof value) {
      problems.push(`${name} is ${describe(fields[name])}, and the input has ${describe(value)}.`);
    }
  }
  return problems;
}
