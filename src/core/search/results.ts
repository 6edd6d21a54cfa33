/** What the experiments find, and the tables in which the studio and the command line both show it. */
import type { ControlValues } from '../controls/controls.ts';
import type { Unit } from '../metrics/unit.ts';
import { NO_FIGURE, fixed, intervalText, percent } from '../scoreboard/figures.ts';
import type { Interval } from '../statistics/bootstrap.ts';
import type { TextTable } from '../text/table-markup.ts';
import type { Ablation } from './ablations.ts';

export interface Score {
  sari: number;
  bleu: number;
  /** The share of outputs with a serious finding. */
  serious: number;
}

export interface ScoreWithInterval extends Score {
  /** Of SARI. */
  interval: Interval | null;
}

export interface HeldOutResult {
  documents: number;
  sentences: number;
  /** The winner first. Empty if nothing was held out. */
  rows: (ScoreWithInterval & { name: string })[];
}

export interface AblationRow extends Ablation, ScoreWithInterval {
  model: string;
  droppedFrom: 'prompt' | 'training' | null;
}

export interface AblationResult {
  values: ControlValues;
  beams: number;
  unit: Unit;
  sentences: number;
  rows: AblationRow[];
}

export const NOTHING_HELD_OUT =
  'No document was held out, so the best trial’s score comes from the sentences that it was picked on, and flatters it.';

export function valuesText(values: ControlValues): string {
  return Object.entries(values)
    .map(([token, value]) => `${token} ${value}`)
    .join(', ');
}

export function overLimitText(limit: number): string {
  return `No trial kept serious findings within ${percent(limit)}. This one comes closest: try more trials, or raise the limit.`;
}

const SCORE_COLUMNS = ['SARI', '95% interval', 'BLEU', 'Serious findings'];

function scoreCells({ sari, interval, bleu, serious }: ScoreWithInterval): string[] {
  return [fixed(sari), interval ? intervalText('sari', interval) : NO_FIGURE, fixed(bleu), percent(serious)];
}

export function heldOutTable({ documents, sentences, rows }: HeldOutResult, unit: Unit): TextTable {
  const drawnFrom =
    documents < sentences ? ` from ${documents} ${documents === 1 ? 'document' : 'documents'}` : '';
  return {
    title: 'Held-out result',
    note: `Scored per ${unit} on ${sentences} ${sentences === 1 ? 'sentence' : 'sentences'}${drawnFrom} that no trial saw.`,
    columns: ['Setting', ...SCORE_COLUMNS],
    rows: rows.map((row) => [row.name, ...scoreCells(row)]),
  };
}

export function ablationTable({ values, beams, unit, sentences, rows }: AblationResult): TextTable {
  const decoding = beams === 1 ? 'greedy decoding' : `${beams} beams`;
  const caveat = rows.some(({ droppedFrom }) => droppedFrom === 'prompt')
    ? ' Dropping a token from the prompt shows how much the model leans on it, not what a model trained without it would score.'
    : '';
  return {
    title: 'Ablation',
    note: `${valuesText(values)}; ${decoding}; scored per ${unit} on ${sentences} sentences.${caveat}`,
    columns: ['Tokens', 'Dropped from', 'Δ SARI', ...SCORE_COLUMNS],
    rows: rows.map((row) => [
      row.label,
      row.droppedFrom ?? NO_FIGURE,
      row.droppedFrom
        ? `${row.sari > rows[0]!.sari ? '+' : ''}${fixed(row.sari - rows[0]!.sari)}`
        : NO_FIGURE,
      ...scoreCells(row),
    ]),
  };
}
