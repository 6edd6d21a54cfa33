import type { ScatterSeriesOption } from 'echarts';
import { quantile } from 'simple-statistics';
import { fixed, percent } from '../../core/scoreboard/figures.ts';
import type { Axis, Space, Values } from '../../core/search/space.ts';
import { isWithinLimit } from '../../core/search/trials.ts';
import type { PlotColours, PlotOption } from '../components/plot.tsx';
import { markText, type Mark } from './trial-marks.ts';

const GROUP_NAMES = ['Stopped early', 'Over the limit', 'Complete'];

/** The marks of each scatter series, in the order of `GROUP_NAMES`. */
export function groupsOf(marks: Mark[], limit: number): Mark[][] {
  const kindOf = ({ trial }: Mark): number =>
    trial.state === 'pruned' ? 0 : isWithinLimit(trial, limit) ? 2 : 1;
  return [0, 1, 2].map((kind) => marks.filter((mark) => kindOf(mark) === kind));
}

function scatter(groups: Mark[][], colours: PlotColours, x: (mark: Mark) => number): ScatterSeriesOption[] {
  const dense = groups.flat().length > 500;
  const looks = [
    { symbol: 'diamond', color: colours.muted, size: 6 },
    { symbol: 'triangle', color: colours.series[1], size: 8 },
    { symbol: 'circle', color: colours.series[0], size: 8 },
  ];
  return looks.map(({ symbol, color, size }, at) => ({
    type: 'scatter',
    name: GROUP_NAMES[at],
    symbol,
    color,
    symbolSize: dense ? size / 2 : size,
    data: groups[at]!.map((mark) => [x(mark), mark.score]),
    tooltip: { formatter: ({ dataIndex }) => markText(groups[at]![dataIndex]!) },
  }));
}

const MOST_BANDS = 10;
const SARI_AXIS = { type: 'value', name: 'SARI', scale: true } as const;

export function historyOption(groups: Mark[][], colours: PlotColours): PlotOption {
  const last = Math.max(...groups.flat().map(({ trial }) => trial.number));
  const steps: number[][] = [];
  for (const { trial, score } of groups[2]!)
    if (score > (steps.at(-1)?.[1] ?? -1)) steps.push([trial.number, score]);
  const line = [...steps, ...steps.slice(-1).map(([, score]) => [last, score!])];
  return {
    legend: { data: GROUP_NAMES },
    tooltip: {},
    xAxis: { type: 'value', name: 'Trial', max: last, minInterval: 1, splitLine: { show: false } },
    yAxis: SARI_AXIS,
    series: [
      ...scatter(groups, colours, ({ trial }) => trial.number),
      {
        type: 'line',
        name: 'Best so far',
        step: 'end',
        symbol: 'none',
        silent: true,
        color: colours.good,
        data: line,
      },
    ],
  };
}

export function tradeOffOption(groups: Mark[][], limit: number, colours: PlotColours): PlotOption {
  const markLine = {
    silent: true,
    symbol: 'none',
    lineStyle: { color: colours.muted },
    label: { formatter: 'Limit', color: colours.muted, position: 'insideStartTop' as const },
    data: limit < 1 ? [{ xAxis: 100 * limit }] : [],
  };
  return {
    legend: {},
    tooltip: {},
    xAxis: { type: 'value', name: 'Outputs with a serious finding (%)', splitLine: { show: false } },
    yAxis: SARI_AXIS,
    series: [...scatter(groups, colours, ({ serious }) => 100 * serious), { type: 'line', markLine }],
  };
}

/** The worst tenth share one colour, or a few very bad trials would leave all the others looking alike. */
function shading(
  marks: Mark[],
  colours: PlotColours,
): { min: number; max: number; inRange: { color: string[] } } {
  const scores = marks.map(({ score }) => score);
  return { min: quantile(scores, 0.1), max: Math.max(...scores) + 0.01, inRange: { color: colours.ramp } };
}

/** `marks` rise in score, so that the best lines are drawn last. */
export function parallelOption(marks: Mark[], space: Space, colours: PlotColours): PlotOption {
  const axes = space.map(({ token, levels }) => ({ name: token, min: levels[0], max: levels.at(-1) }));
  const label = {
    color: colours.muted,
    fontSize: 11,
    textBorderColor: colours.surface,
    textBorderWidth: 3,
    hideOverlap: true,
  };
  return {
    tooltip: {},
    parallel: { left: 24, right: 40, top: 36, bottom: 14 },
    parallelAxis: [...axes, { name: 'SARI', scale: true }].map((axis, dim) => ({
      ...axis,
      dim,
      nameLocation: 'end',
      nameGap: 14,
      axisLabel: label,
      axisLine: { show: true, lineStyle: { color: colours.muted } },
      splitLine: { show: false },
    })),
    visualMap: { ...shading(marks, colours), show: false, dimension: space.length },
    series: {
      type: 'parallel',
      lineStyle: { width: marks.length > 500 ? 1 : 1.5, opacity: 0.7 },
      emphasis: { lineStyle: { width: 3, opacity: 1 } },
      data: marks.map(({ trial, score }) => [...space.map(({ token }) => trial.values[token]!), score]),
      tooltip: { formatter: ({ dataIndex }) => markText(marks[dataIndex]!) },
    },
  };
}

/** Neighbouring values share a cell, or a hundred trials would leave most of the map empty. */
function bandWidth({ levels }: Axis): number {
  return Math.ceil(levels.length / MOST_BANDS);
}

function place(axis: Axis, { trial }: Mark): number {
  return Math.floor(axis.levels.indexOf(trial.values[axis.token]!) / bandWidth(axis));
}

/** The best mark in each cell of the heat map, out of marks that rise in score. */
export function cellsOf(marks: Mark[], across: Axis, up: Axis): Mark[] {
  return [
    ...new Map(marks.map((mark) => [place(across, mark) * MOST_BANDS + place(up, mark), mark])).values(),
  ];
}

function bandAxis(axis: Axis): { type: 'category'; name: string; data: string[] } {
  const width = bandWidth(axis);
  const data = axis.levels.filter((_, at) => at % width === 0).map(String);
  return { type: 'category', name: width > 1 ? `${axis.token}, from` : axis.token, data };
}

export function heatOption(cells: Mark[], across: Axis, up: Axis, colours: PlotColours): PlotOption {
  const scale = shading(cells, colours);
  return {
    tooltip: {},
    grid: { top: 8, right: 52 },
    xAxis: bandAxis(across),
    yAxis: { ...bandAxis(up), nameGap: 36 },
    visualMap: {
      ...scale,
      right: 0,
      top: 'middle',
      itemWidth: 10,
      itemHeight: 110,
      text: [fixed(scale.max, 1), `≤${fixed(scale.min, 1)}`],
    },
    series: {
      type: 'heatmap',
      data: cells.map((mark) => [place(across, mark), place(up, mark), mark.score]),
      tooltip: { formatter: ({ dataIndex }) => markText(cells[dataIndex]!) },
    },
  };
}

export function importanceOption(shares: Values, colours: PlotColours): PlotOption {
  const rising = Object.entries(shares).toSorted((a, b) => a[1] - b[1]);
  return {
    grid: { top: 8, right: 52 },
    xAxis: { type: 'value', show: false },
    yAxis: { type: 'category', data: rising.map(([token]) => token) },
    series: {
      type: 'bar',
      barMaxWidth: 20,
      silent: true,
      data: rising.map(([, share]) => share),
      label: {
        show: true,
        position: 'right',
        color: colours.text,
        formatter: ({ value }) => percent(Number(value)),
      },
    },
  };
}
