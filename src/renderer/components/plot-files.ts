import type { EChartsOption } from 'echarts';
import { PLOT_COLOURS, plotTheme, type PlotColours } from '../../core/plots/theme.ts';

export interface PlotTable {
  columns: string[];
  rows: (string | number | null)[][];
}

/** Figures end up on paper, so they are saved in the light colours and in a font that every reader has. */
export async function plotImage(
  format: 'svg' | 'png',
  option: (colours: PlotColours) => EChartsOption,
  size: { width: number; height: number },
): Promise<Blob> {
  const { init } = await import('../../core/plots/library.ts');
  const colours = PLOT_COLOURS.light;
  const theme = plotTheme(colours, 'Helvetica, Arial, sans-serif');
  const canvas = document.createElement('canvas');
  const chart =
    format === 'svg'
      ? init(null, theme, { ...size, renderer: 'svg', ssr: true })
      : init(canvas, theme, { ...size, devicePixelRatio: 3 });
  try {
    // Without a threshold, a large series is drawn over several frames and the file would hold only the first.
    chart.setOption({ ...option(colours), backgroundColor: colours.surface, progressiveThreshold: Infinity });
    if (format === 'svg') return new Blob([chart.renderToSVGString()], { type: 'image/svg+xml' });
    return await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
  } finally {
    chart.dispose();
  }
}

export async function plotData({ columns, rows }: PlotTable): Promise<Blob> {
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  const csv = stringify([columns, ...rows], {
    bom: true,
    escape_formulas: true,
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
  return new Blob([csv], { type: 'text/csv' });
}
