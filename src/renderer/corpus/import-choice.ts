import { upload } from '../backend/transfer.ts';

/** What the user has picked to import. */
export interface Choice {
  corpus: File;
  references: File[];

  isPasted?: boolean;
}

const referenceName = /ref|qrels|\.simp|simple\b|target|\.dst/i;

/** Tells a corpus from its references by their names. Files that come later join an earlier choice. */
export function chooseFiles(files: File[], earlier?: Choice): Choice | undefined {
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const corpus = sorted.find(({ name }) => !referenceName.test(name));
  if (earlier && !corpus) return { ...earlier, references: [...earlier.references, ...sorted] };
  const main = corpus ?? sorted[0];
  return main && { corpus: main, references: sorted.filter((file) => file !== main) };
}

export function chooseText(text: string): Choice {
  return { corpus: new File([text], 'Pasted text.txt'), references: [], isPasted: true };
}

const uploads = new WeakMap<File, Promise<string>>();

/** A file goes to the backend once, however often it is previewed. */
export function idOf(file: File): Promise<string> {
  const id = uploads.get(file) ?? upload(file);
  uploads.set(file, id);
  id.catch(() => uploads.delete(file));
  return id;
}

/** Stands for a file in a query's key. */
export function keyOf({ name, size, lastModified }: File): string {
  return `${name} ${size} ${lastModified}`;
}
