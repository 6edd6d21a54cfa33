/** Where an item stands. The window and the backend apply a change by the same rule. */
export interface Standing {
  /** Null until somebody types, chooses or confirms. Empty for a deleted sentence. */
  text: string | null;
  status: 'open' | 'draft' | 'confirmed';
  flagged: boolean;
  /** The other text of a conflict that is not settled yet. */
  rival: string | null;
  /** The run whose output the text started from. */
  runId: number | null;
}

export const untouched: Standing = { text: null, status: 'open', flagged: false, rival: null, runId: null };

export const actions = [
  'edit',
  'choose',
  'delete',
  'confirm',
  'reopen',
  'flag',
  'restore',
  'settle',
  'replace',
  'import',
] as const;

export type Action = (typeof actions)[number];

export interface Change {
  action: Action;
  text?: string;
  /** A new text is a draft unless this says otherwise. */
  status?: 'draft' | 'confirmed';
  flagged?: boolean;
  runId?: number | null;
  /** The stored text as its author knew it. If another has taken its place, that is a conflict. */
  seen?: string | null;
}

export function applyChange(standing: Standing, change: Change): Standing {
  const { action, text, seen, flagged = standing.flagged, runId = standing.runId } = change;
  if (text === undefined) {
    const status = standing.text === null ? 'open' : (change.status ?? standing.status);
    return { ...standing, flagged, status };
  }
  const conflict =
    seen !== undefined && standing.text !== null && standing.text !== seen && standing.text !== text;
  if (conflict) return { text, status: 'draft', flagged, rival: standing.text, runId };
  // Only somebody who has seen the other text can settle a conflict, and until then the item is a draft.
  const rival = action === 'settle' || seen === undefined ? null : standing.rival;
  return { text, status: rival === null ? (change.status ?? 'draft') : 'draft', flagged, rival, runId };
}

export function sameStanding(a: Standing, b: Standing): boolean {
  return a.text === b.text && a.status === b.status && a.flagged === b.flagged && a.rival === b.rival;
}
