/**
 * A fault that the user can mend. Its message is a sentence that names the cause, and every host
 * shows it as it is, without a stack trace.
 */
export class Refusal extends Error {
  override name = 'Refusal';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
