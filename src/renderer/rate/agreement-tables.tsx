import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { MAX_PAIRED_RATERS, type Agreement } from '../../core/agreement/agreement.ts';
import { criteria as criterionNames, type Criterion } from '../../core/agreement/scales.ts';
import { formatCount } from '../../core/formats/limits.ts';
import { FigureTable, formatFigure } from '../components/figure-table.tsx';
import { scalePoints } from './scale-points.ts';

type Criteria = Record<Criterion, Agreement>;

export const criterionTitles = criterionNames.map((criterion) => scalePoints[criterion].title);

/** The thresholds are Krippendorff's. */
function verdictOf(alpha: number | null): string {
  if (alpha === null) return '–';
  return alpha >= 0.8 ? 'Reliable' : alpha >= 0.667 ? 'Tentative' : 'Low';
}

function Notes({ notes }: { notes: string[] }): ReactNode {
  return [...new Set(notes)].map((note) => (
    <Text key={note} size="xs" c="dimmed">
      {note}
    </Text>
  ));
}

export function AgreementTables({ criteria }: { criteria: Criteria }): ReactNode {
  const reasons = Object.values(criteria).flatMap(({ alphaOrdinal }) =>
    alphaOrdinal.value === null ? alphaOrdinal.reason : [],
  );
  if (reasons.length === criterionNames.length && new Set(reasons).size === 1)
    return <Text size="sm">{reasons[0]}</Text>;
  return (
    <Stack gap="xs" maw={760}>
      <FigureTable
        label="Agreement"
        head={['Criterion', 'Ordinal α', 'Interval α', 'Agreement', 'Shared outputs', 'Raters']}
        rows={criterionNames.map((criterion, index) => {
          const { alphaOrdinal, alphaInterval, items, raters } = criteria[criterion];
          return [
            criterionTitles[index],
            formatFigure(alphaOrdinal.value, 3),
            formatFigure(alphaInterval.value, 3),
            verdictOf(alphaOrdinal.value),
            formatCount(items),
            formatCount(raters),
          ];
        })}
      />
      <Notes
        notes={[
          ...reasons.map((reason) => `A dash: ${reason}`),
          'Krippendorff’s α is 1 for full agreement and 0 for chance. An ordinal α of 0.8 or more is called reliable, and 0.667 tentative.',
        ]}
      />
      <PairTable criteria={criteria} />
    </Stack>
  );
}

function PairTable({ criteria }: { criteria: Criteria }): ReactNode {
  const pairs = criterionNames.flatMap((criterion) =>
    criteria[criterion].pairs.map((pair) => ({ ...pair, criterion })),
  );
  if (pairs.length === 0)
    return <Notes notes={[`Pairs are listed for up to ${MAX_PAIRED_RATERS} raters who share outputs.`]} />;
  return (
    <>
      <Title order={3} mt="sm">
        Each pair of raters · weighted κ
      </Title>
      <FigureTable
        label="Pairs of raters"
        head={['Raters', ...criterionTitles, 'Shared outputs']}
        rows={[...Map.groupBy(pairs, ({ first, second }) => `${first} and ${second}`)].map(([names, own]) => [
          names,
          ...criterionNames.map((criterion) =>
            formatFigure(own.find((pair) => pair.criterion === criterion)?.kappa.value),
          ),
          formatCount(Math.max(...own.map(({ items }) => items))),
        ])}
      />
      <Notes
        notes={[
          ...pairs.flatMap(({ kappa }) => (kappa.value === null ? `A dash: ${kappa.reason}` : [])),
          'Cohen’s κ with quadratic weights.',
        ]}
      />
    </>
  );
}
