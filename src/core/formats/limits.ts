export const maxFileBytes = 2 ** 30;
export const maxUnpackedBytes = 2 ** 30;
export const maxTextLength = 100_000;
export const maxJsonDepth = 32;
/** Room for a full-length item with dozens of references. Readers stop here, so memory stays flat. */
export const maxRecordLength = 4_000_000;

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export const recordTooLong = `the record is longer than ${formatCount(maxRecordLength)} characters, and an item may have at most ${formatCount(maxTextLength)}.`;
