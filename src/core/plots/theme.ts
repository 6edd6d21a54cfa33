export interface PlotColours {
  /** Told apart with any common colour blindness, after Okabe and Ito. */
  series: string[];
  /** From low to high. */
  ramp: string[];
  text: string;
  muted: string;
  grid: string;
  surface: string;
  good: string;
  bad: string;
}

export const PLOT_COLOURS: Record<'light' | 'dark', PlotColours> = {
  light: {
    series: ['#0072b2', '#d55e00', '#009e73', '#b05a93', '#b97f00', '#3b9bd1', '#5c6670'],
    ramp: ['#cfe2ee', '#9ccbe0', '#3d93c2', '#0b4a7a'],
    text: '#1f2529',
    muted: '#636d76',
    grid: '#e6e9ec',
    surface: '#ffffff',
    good: '#00805d',
    bad: '#c23b22',
  },
  dark: {
    series: ['#56b4e9', '#f08a4b', '#3cc79f', '#dd9ac0', '#e9b840', '#8f9fff', '#aab3bb'],
    ramp: ['#2d4150', '#2a6489', '#4aa6d6', '#c9ecff'],
    text: '#dfe3e6',
    muted: '#9ba4ad',
    grid: '#2c343b',
    surface: '#191e24',
    good: '#3cc79f',
    bad: '#ff8a75',
  },
};

export function plotTheme({ series, text, muted, grid, surface }: PlotColours, fontFamily: string): object {
  const axis = {
    axisLine: { lineStyle: { color: grid } },
    axisTick: { show: false },
    axisLabel: { color: muted, fontSize: 11, hideOverlap: true },
    splitLine: { lineStyle: { color: grid } },
    nameTextStyle: { color: muted },
  };
  const named = { ...axis, nameLocation: 'middle', nameGap: 28 };
  return {
    color: series,
    animation: false,
    textStyle: { color: text, fontFamily },
    grid: { left: 8, right: 16, top: 32, bottom: 8, outerBoundsMode: 'same' },
    valueAxis: named,
    categoryAxis: named,
    legend: { top: 0, bottom: 'auto', itemHeight: 10, itemWidth: 16, textStyle: { color: muted } },
    visualMap: { textStyle: { color: muted } },
    // Drawn on the canvas and not as HTML, so that a run's or a rater's name stays text.
    tooltip: {
      renderMode: 'richText',
      confine: true,
      backgroundColor: surface,
      borderColor: grid,
      textStyle: { color: text, fontSize: 12 },
    },
  };
}
