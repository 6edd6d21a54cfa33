import { criteria, scaleName } from '../agreement/scales.ts';
import { findingKinds } from '../checks/index.ts';
import { formatCount } from '../formats/limits.ts';
import type { TextTable } from '../text/table-markup.ts';
import {
  differenceText,
  fixed,
  intervalText,
  measureText,
  measureTitles,
  NO_FIGURE,
  percent,
  pText,
} from './figures.ts';
import {
  measures,
  type Grouping,
  type Measure,
  type RatingMeans,
  type Row,
  type Scoreboard,
} from './scoreboard.ts';

export interface Cell {
  /** What the column sorts by. */
  value: number | null;
  text: string;
  /** An interval, a p-value or a count, shown smaller. */
  detail?: string;
}

export interface Column {
  title: string;
  /** What it means, for somebody who has not met the title. */
  hint?: string;
  cell: (row: Row) => Cell;
}

/** One table of the scoreboard. The screen, the report and the command line show the same ones. */
export interface View {
  id: string;
  title: string;
  note: string;
  columns: Column[];
}

const EMPTY: Cell = { value: null, text: NO_FIGURE };

function figure(
  title: string,
  valueOf: (row: Row) => number | null,
  format: (value: number | null) => string = fixed,
): Column {
  return { title, cell: (row) => ({ value: valueOf(row), text: format(valueOf(row)) }) };
}

const HINTS: Record<Measure, string> = {
  sari: 'higher is better',
  seriousShare: 'meaning at risk',
  bleu: 'like the references',
  fkgl: 'reading grade',
};

function measureColumn(measure: Measure): Column {
  return {
    title: measureTitles[measure],
    hint: HINTS[measure],
    cell: ({ [measure]: value, intervals: { [measure]: interval } }) => ({
      value,
      text: measureText(measure, value),
      ...(interval && { detail: intervalText(measure, interval) }),
    }),
  };
}

function testColumn(board: Scoreboard, measure: Measure, withInterval: boolean): Column {
  return {
    title: `Δ ${measureTitles[measure]}`,
    hint: `from ${againstOf(board).name}`,
    cell: ({ entry, differences: { [measure]: test } }) => {
      if (!test) return entry === board.against ? { value: 0, text: NO_FIGURE } : EMPTY;
      const detail = withInterval ? `${intervalText(measure, test)} ${pText(test)}` : pText(test);
      return { value: test.difference, text: differenceText(measure, test), detail };
    },
  };
}

function coverageColumns({ rows }: Scoreboard): Column[] {
  const cell = ({ count, missing }: Row): Cell => ({
    value: count,
    text: formatCount(count),
    ...(missing > 0 && { detail: `of ${formatCount(count + missing)}` }),
  });
  return rows.some(({ missing }) => missing > 0) ? [{ title: 'Scored', cell }] : [];
}

interface Panel {
  title: string;
  isJudge: boolean;
  meansOf: (row: Row) => RatingMeans | undefined;
}

/** People on each scale, then each judge. No figure ever pools two of these. */
function panelsOf({ rows }: Scoreboard): Panel[] {
  const titleOf = ({ rater, scale }: RatingMeans): string =>
    rater === null ? `People, ${scaleName(scale)}` : `Judge ${rater}`;
  const all = Map.groupBy(
    rows.flatMap(({ ratings }) => ratings),
    titleOf,
  );
  return [...all]
    .map(([title, [first]]): Panel => ({
      title,
      isJudge: first!.rater !== null,
      meansOf: ({ ratings }) => ratings.find((means) => titleOf(means) === title),
    }))
    .toSorted((a, b) => Number(a.isJudge) - Number(b.isJudge));
}

function overallColumn({ title, meansOf }: Panel): Column {
  return {
    title,
    cell: (row) => {
      const means = meansOf(row);
      const rated = criteria.filter((criterion) => typeof means?.[criterion] === 'number');
      if (!means || rated.length === 0) return EMPTY;
      const value = rated.reduce((sum, criterion) => sum + means[criterion]!, 0) / rated.length;
      const only = rated.length < criteria.length ? `, ${rated.join(' and ')} only` : '';
      return { value, text: fixed(value), detail: `n = ${formatCount(means.outputs)}${only}` };
    },
  };
}

function panelView({ title, isJudge, meansOf }: Panel): View {
  return {
    id: title,
    title,
    note: isJudge
      ? 'A model’s scores from 1 to 5. They are never pooled with people’s.'
      : 'Means of people’s ratings. Each output counts once, however many people rated it.',
    columns: [
      ...criteria.map((criterion) =>
        figure(criterion[0]!.toUpperCase() + criterion.slice(1), (row) => meansOf(row)?.[criterion] ?? null),
      ),
      figure(
        'Outputs rated',
        (row) => meansOf(row)?.outputs ?? 0,
        (count) => formatCount(count!),
      ),
    ],
  };
}

export function againstOf({ rows, against }: Scoreboard): Row {
  return rows.find(({ entry }) => entry === against)!;
}

export function viewsOf(board: Scoreboard): View[] {
  const { hasReferences, rows, resamples, resampled, seed } = board;
  const shown = measures.filter(
    (measure) => hasReferences || measure === 'seriousShare' || measure === 'fkgl',
  );
  const isTested = rows.some(({ differences }) => differences.seriousShare);
  const panels = panelsOf(board);
  const bootstrap = `${formatCount(resamples)} resamples of the ${resampled}s, seed ${seed}`;
  const star = `Δ is the difference from “${againstOf(board).name}”, and * marks p < 0.05`;
  const serious = figure(measureTitles.seriousShare, (row) => row.seriousShare, percent);
  const kinds = findingKinds.filter(({ kind }) => rows.some(({ findings }) => findings[kind] > 0));

  const views: (View | false)[] = [
    {
      id: 'scores',
      title: 'Scores',
      note: `Per ${board.unit}.${isTested ? ` In brackets, 95% intervals from ${bootstrap}. ${star}.` : ''} Signature: ${wholeRow(board).signature}`,
      columns: [
        ...shown
          .map(measureColumn)
          .toSpliced(2, 0, ...(isTested && hasReferences ? [testColumn(board, 'sari', false)] : [])),
        ...panels.map(overallColumn),
        ...coverageColumns(board),
      ],
    },
    isTested && {
      id: 'tests',
      title: 'Paired tests',
      note: `${star} in a two-sided paired bootstrap: ${bootstrap}. There is no correction for testing several runs.`,
      columns: shown.map((measure) => testColumn(board, measure, true)),
    },
    hasReferences && {
      id: 'parts',
      title: 'SARI’s parts',
      note: 'SARI is the mean of three F1 scores: for the words and phrases added, kept and deleted.',
      columns: [
        figure('SARI', (row) => row.sari),
        serious,
        figure('Add', (row) => row.sariAdd),
        figure('Keep', (row) => row.sariKeep),
        figure('Delete', (row) => row.sariDelete),
      ],
    },
    {
      id: 'changes',
      title: 'What changed',
      note: 'Each output beside its source, averaged. Compression and splits are ratios of characters and of sentences.',
      columns: (
        [
          ['Compression', 'compression', fixed],
          ['Sentence splits', 'splits', fixed],
          ['Similarity', 'similarity', fixed],
          ['Exact copies', 'copies', percent],
          ['Words added', 'additions', percent],
          ['Words deleted', 'deletions', percent],
        ] as const
      ).map(([title, key, format]) => figure(title, (row) => (row.count > 0 ? row[key] : null), format)),
    },
    {
      id: 'findings',
      title: 'Findings',
      note: 'How many of the scored outputs have each finding. The checks are rules, which can miss a fault or flag a sound text.',
      columns: [
        serious,
        ...kinds.map(({ kind, title, serious: isSerious }) =>
          figure(
            isSerious ? title : `${title} (not serious)`,
            (row) => row.findings[kind],
            (count) => formatCount(count!),
          ),
        ),
      ],
    },
    ...panels.map(panelView),
  ];
  return views.filter((view) => view !== false);
}

/** Runs that cover everything come first, the best SARI at the top. The baselines close the list. */
export function rankedRows({ rows }: Scoreboard): Row[] {
  const tier = ({ isBaseline, missing }: Row): number => (isBaseline ? 2 : Number(missing > 0));
  return rows.toSorted((a, b) => tier(a) - tier(b) || (b.sari ?? 0) - (a.sari ?? 0));
}

export function tableOf({ title, note, columns }: View, rows: Row[]): TextTable {
  const textOf = ({ text, detail }: Cell): string =>
    !detail ? text : /^[pn] /.test(detail) ? `${text} (${detail})` : `${text} ${detail}`;
  return {
    title,
    note,
    columns: ['Run', ...columns.map((column) => column.title)],
    rows: rows.map((row) => [row.name, ...columns.map(({ cell }) => textOf(cell(row)))]),
  };
}

/** A row that covers the whole corpus, as the baselines do. */
export function wholeRow({ rows }: Scoreboard): Row {
  return rows.find(({ isBaseline }) => isBaseline)!;
}

/** A grouping as a view, or nothing where all passages fall into one group. */
export function breakdownOf(board: Scoreboard, grouping: Grouping): View | undefined {
  const { slices } = wholeRow(board);
  if (slices[grouping].length < 2) return undefined;
  const measure = board.hasReferences ? 'sari' : 'fkgl';
  return {
    id: grouping,
    title: `By ${grouping === 'length' ? 'source length' : grouping}`,
    note: `${measureTitles[measure]}, and the share of outputs with a serious finding. n counts the ${board.unit}s.`,
    columns: slices[grouping].map(({ label, count }) => ({
      title: `${label} (n = ${formatCount(count)})`,
      cell: (row) => {
        const slice = row.slices[grouping].find((known) => known.label === label);
        if (!slice) return EMPTY;
        const part = slice.count < count ? `, n = ${formatCount(slice.count)}` : '';
        return {
          value: slice[measure],
          text: fixed(slice[measure]),
          detail: `(${percent(slice.seriousShare)} serious${part})`,
        };
      },
    })),
  };
}

export function cautionsOf({ cautions, rows }: Scoreboard): string[] {
  return [...cautions, ...rows.flatMap((row) => row.cautions)];
}
