import { fixed, percent } from '../../core/scoreboard/figures.ts';
import { valuesText } from '../../core/search/results.ts';
import type { Space } from '../../core/search/space.ts';
import { comparableScores, type Trial } from '../../core/search/trials.ts';
import type { PlotTable } from '../components/plot-files.ts';

/** A trial as the plots show it. A failed one has no mark. */
export interface Mark {
  trial: Trial;
  /** On the whole sample: measured, or estimated for a trial that stopped early. */
  score: number;
  serious: number;
}

export function marksOf(trials: Trial[]): Mark[] {
  return comparableScores(trials).flatMap((score, at) => {
    const trial = trials[at]!;
    return score === null ? [] : { trial, score, serious: trial.measurements.at(-1)!.serious };
  });
}

export function markText({ trial, score, serious }: Mark): string {
  const estimated = trial.state === 'pruned' ? ' (estimated)' : '';
  return `Trial ${trial.number}: SARI ${fixed(score)}${estimated}, ${percent(serious)} serious\n${valuesText(trial.values)}`;
}

export function markTable(marks: Mark[], space: Space): PlotTable {
  return {
    columns: [
      'trial',
      ...space.map(({ token }) => token),
      'state',
      'sentences',
      'sari',
      'sari_whole_sample',
      'serious',
    ],
    rows: marks.map(({ trial: { number, values, state, measurements }, score, serious }) => {
      const { sentences, sari } = measurements.at(-1)!;
      return [number, ...space.map(({ token }) => values[token]!), state, sentences, sari, score, serious];
    }),
  };
}
