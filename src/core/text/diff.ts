import { diffArrays } from 'diff';

export interface DiffPart {
  text: string;
  change: 'kept' | 'added' | 'removed';
}

/** Myers' algorithm takes time in the square of the edits. Past this many, a text counts as rewritten. */
const mostEdits = 1500;

/** Words, numbers and marks, each with the space after it. */
function pieces(text: string): string[] {
  return text.match(/(?:[\p{L}\p{M}\p{N}]+(?:['’.,]\p{N}+|['’]\p{L}+)*|\S)\s*|\s+/gu) ?? [];
}

function align(before: string[], after: string[]): { change: DiffPart['change']; count: number }[] {
  const bare = (all: string[]): string[] => all.map((piece) => piece.trimEnd());
  const parts = diffArrays(bare(before), bare(after), { maxEditLength: mostEdits });
  return (
    parts?.map(({ added, removed, count }) => ({
      change: added ? 'added' : removed ? 'removed' : 'kept',
      count,
    })) ?? [
      { change: 'removed', count: before.length },
      { change: 'added', count: after.length },
    ]
  );
}

/** The kept and added parts spell `after` exactly. */
export function wordDiff(before: string, after: string): DiffPart[] {
  const [old, fresh] = [pieces(before), pieces(after)];
  return align(old, fresh)
    .filter(({ count }) => count > 0)
    .map(({ change, count }) => {
      const removed = change === 'added' ? [] : old.splice(0, count);
      return { change, text: (change === 'removed' ? removed : fresh.splice(0, count)).join('') };
    });
}

/** Words and marks inserted, deleted or replaced, and how many the longer text has. */
export function wordEdits(before: string, after: string): { edits: number; words: number } {
  const [old, fresh] = [pieces(before.trim()), pieces(after.trim())];
  let edits = 0;
  let gap = { added: 0, removed: 0 };
  for (const { change, count } of [...align(old, fresh), { change: 'kept' as const, count: 0 }]) {
    if (change !== 'kept') gap[change] += count;
    else [edits, gap] = [edits + Math.max(gap.added, gap.removed), { added: 0, removed: 0 }];
  }
  return { edits, words: Math.max(old.length, fresh.length) };
}
