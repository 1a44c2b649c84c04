import { ChartRun } from 'docx/charts';
import type { Chart } from '../../source/chart.js';
import { liesDown } from '../chart-drawing.js';
import { MUTED, seriesColour } from '../theme.js';
import { pixels } from './styles.js';

export function chartRun(chart: Chart, width: number): ChartRun {
  const font = { color: MUTED, size: 9 };
  const shared = {
    title: chart.title ? { text: chart.title, font: { size: 11, bold: true } } : undefined,
    categories: chart.labels,
    chartArea: { border: 'none' as const },
    transformation: {
      width: pixels(width),
      height: pixels(liesDown(chart) ? Math.max(240, 18 * chart.labels.length) : 240),
    },
  };
  if (chart.type === 'pie') {
    const series = chart.series.map((one) => ({
      ...one,
      colors: chart.labels.map((_, index) => seriesColour(index)),
    }));
    return new ChartRun({
      ...shared,
      type: 'pie',
      series,
      legend: { position: 'right', font },
      dataLabels: { percentage: true, position: 'outsideEnd', font },
    });
  }
  const axes = {
    ...shared,
    series: chart.series.map((one, index) => ({ ...one, color: seriesColour(index) })),
    legend: chart.series.length > 1 && { position: 'bottom' as const, font },
    valueAxis: { font, title: chart.unit ? { text: chart.unit, font } : undefined },
    categoryAxis: { font, reverseOrder: liesDown(chart) },
  };
  if (chart.type === 'line') return new ChartRun({ ...axes, type: 'line', markers: true });
  return new ChartRun({ ...axes, type: liesDown(chart) ? 'bar' : 'column', gapWidth: 60, overlap: 0 });
}
