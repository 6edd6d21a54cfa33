import { useCallback, useMemo, type ReactNode } from 'react';
import { DIGITS } from '../../core/prompts/judge.ts';
import { Plot, type PlotColours, type PlotOption } from '../components/plot.tsx';

export function ConfusionPlot({ title, confusion }: { title: string; confusion: number[][] }): ReactNode {
  const cells = useMemo(
    () => confusion.flatMap((row, people) => row.map((count, judge) => [people, judge, count] as const)),
    [confusion],
  );
  const option = useCallback(
    (colours: PlotColours): PlotOption => ({
      xAxis: { type: 'category', name: 'People', data: DIGITS },
      yAxis: { type: 'category', name: 'Judge', data: DIGITS },
      visualMap: {
        show: false,
        min: 0,
        max: Math.max(1, ...confusion.flat()),
        inRange: { color: colours.ramp },
      },
      series: [
        {
          type: 'heatmap',
          label: { show: true },
          data: cells.filter(([, , count]) => count > 0).map((cell) => [...cell]),
          itemStyle: { borderColor: colours.surface, borderWidth: 2 },
        },
      ],
    }),
    [cells, confusion],
  );
  const total = cells.reduce((sum, [, , count]) => sum + count, 0);
  const same = confusion.reduce((sum, row, score) => sum + row[score]!, 0);
  return (
    <Plot
      title={title}
      description={`The same rounded score on ${same} of ${total} outputs`}
      option={option}
      height={230}
      table={{
        columns: ['people', 'judge', 'outputs'],
        rows: cells.map(([people, judge, count]) => [people + 1, judge + 1, count]),
      }}
    />
  );
}
