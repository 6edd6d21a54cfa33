import { clefFormats } from './submission.ts';

export const exportFormatNames = [
  ...clefFormats,
  'jsonl',
  'text',
  'csv',
  'xlsx',
  'prose',
  'docx',
  'xliff',
] as const;
export type ExportFormatName = (typeof exportFormatNames)[number];

/** The formats whose records carry their ids, so that items can be left out. */
export function allowsGaps(format: ExportFormatName): boolean {
  return format === 'jsonl' || format === 'csv' || format === 'xlsx';
}
