import type { Chart } from '../source/chart.js';
import { escapeMarkup } from './markup.js';
import { widthInEms } from './script.js';
import { INK, MUTED, RULE, seriesColour } from './theme.js';

export interface Label {
  text: string;
  x: number;
  /** Of the baseline. */
  y: number;
  anchor: 'start' | 'middle' | 'end';
  size: number;
  colour: string;
  bold?: boolean;
}

/** Labels are apart from the SVG shapes, because a PDF must find a font for each of their characters. */
export interface Drawing {
  width: number;
  height: number;
  shapes: string[];
  labels: Label[];
}

const WIDTH = 460;
const SIZE = 9;
const PLOT_HEIGHT = 170;

const n = (value: number): string => value.toFixed(1);
const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 12 });
const widest = (texts: string[]): number => Math.max(...texts.map(widthInEms)) * SIZE;
const label = (text: string, x: number, y: number, anchor: Label['anchor']): Label => ({
  text,
  x,
  y,
  anchor,
  size: SIZE,
  colour: MUTED,
});
const box = (x: number, y: number, width: number, height: number, colour: string): string =>
  `<rect x="${n(x)}" y="${n(y)}" width="${n(width)}" height="${n(height)}" fill="#${colour}"/>`;

function wrapped(text: string, width: number, size = SIZE): string[] {
  const lines: string[] = [];
  const pieces = text
    .split(/(?<= )/)
    .flatMap((word) => (widthInEms(word) * size > width ? Array.from(word) : [word]));
  for (const piece of pieces) {
    const joined = (lines.at(-1) ?? '') + piece;
    if (lines.length > 0 && widthInEms(joined.trimEnd()) * size <= width) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** Round steps that take in zero and every value. */
function ticksFor({ series }: Chart): number[] {
  const values = series.flatMap(({ values }) => values).filter((value) => value !== null);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.max(Math.ceil(high / step) - first, 1) + 1 },
    (_, index) => (first + index) * step,
  );
}

function share(value: number, ticks: number[]): number {
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  return (value - low) / (high - low);
}

/** Bars lie on their side where their labels would not fit under them. */
export const liesDown = ({ type, labels }: Chart): boolean =>
  type === 'bar' &&
  labels.length <= 30 &&
  widest(labels.flatMap((text) => text.split(' '))) > (WIDTH - 50) / labels.length;

function drawUpright(chart: Chart, drawing: Drawing): void {
  const { shapes, labels } = drawing;
  const ticks = ticksFor(chart);
  const left = widest(ticks.map(figure)) + 8;
  const band = (WIDTH - left - 8) / chart.labels.length;
  const bottom = drawing.height + 12 + PLOT_HEIGHT;
  const y = (value: number): number => bottom - share(value, ticks) * PLOT_HEIGHT;
  const x = (index: number): number => left + (index + 0.5) * band;
  for (const tick of ticks) {
    shapes.push(box(left, y(tick) - 0.3, WIDTH - left, 0.6, tick === 0 ? MUTED : RULE));
    labels.push(label(figure(tick), left - 6, y(tick) + 3, 'end'));
  }
  const bar = Math.min(48, (band * 0.72) / chart.series.length);
  const valuesFit =
    widest(chart.series.flatMap(({ values }) => values.map((value) => figure(value ?? 0)))) <= bar + 2;
  chart.series.forEach(({ values }, order) => {
    const colour = seriesColour(order);
    let line = '';
    values.forEach((value, index) => {
      if (value === null) return;
      if (chart.type === 'line') {
        line += `${typeof values[index - 1] === 'number' ? 'L' : 'M'}${n(x(index))} ${n(y(value))}`;
        shapes.push(`<circle cx="${n(x(index))}" cy="${n(y(value))}" r="2.4" fill="#${colour}"/>`);
        return;
      }
      const start = x(index) + (order - chart.series.length / 2) * bar;
      shapes.push(
        box(start + 0.5, Math.min(y(0), y(value)), Math.max(bar - 1, 0.5), Math.abs(y(0) - y(value)), colour),
      );
      if (valuesFit)
        labels.push(label(figure(value), start + bar / 2, Math.min(y(0), y(value)) - 3, 'middle'));
    });
    if (line)
      shapes.push(
        `<path d="${line}" fill="none" stroke="#${colour}" stroke-width="1.8" stroke-linejoin="round"/>`,
      );
  });
  const every = Math.ceil(Math.min(80, widest(chart.labels.flatMap((text) => text.split(' ')))) / band) || 1;
  const shown = chart.labels.map((text, index) =>
    index % every === 0 ? wrapped(text, band * every + 4) : [],
  );
  shown.forEach((lines, index) =>
    labels.push(...lines.map((line, row) => label(line, x(index), bottom + 14 + row * 11, 'middle'))),
  );
  drawing.height = bottom + 10 + 11 * Math.max(...shown.map((lines) => lines.length));
}

function drawLying(chart: Chart, drawing: Drawing): void {
  const { shapes, labels } = drawing;
  const ticks = ticksFor(chart);
  const left = Math.min(170, widest(chart.labels)) + 8;
  const right =
    WIDTH - widest(chart.series.flatMap(({ values }) => values.map((value) => figure(value ?? 0)))) - 6;
  const x = (value: number): number => left + share(value, ticks) * (right - left);
  const bar = Math.min(13, 420 / chart.labels.length / chart.series.length);
  const top = drawing.height;
  chart.labels.forEach((text, index) => {
    const lines = wrapped(text, left - 7);
    const height = Math.max(lines.length * 11, bar * chart.series.length) + 6;
    const middle = drawing.height + height / 2;
    labels.push(
      ...lines.map((line, row) =>
        label(line, left - 6, middle + 3 + (row - (lines.length - 1) / 2) * 11, 'end'),
      ),
    );
    chart.series.forEach(({ values }, order) => {
      const value = values[index] ?? null;
      if (value === null) return;
      const y = middle + (order - chart.series.length / 2) * bar;
      shapes.push(
        box(Math.min(x(0), x(value)), y, Math.abs(x(value) - x(0)), bar * 0.92, seriesColour(order)),
      );
      if (bar >= SIZE)
        labels.push(label(figure(value), Math.max(x(0), x(value)) + 4, y + bar / 2 + 3, 'start'));
    });
    drawing.height += height;
  });
  shapes.unshift(
    ...ticks.map((tick) => box(x(tick) - 0.3, top, 0.6, drawing.height - top, tick === 0 ? MUTED : RULE)),
  );
  labels.push(...ticks.map((tick) => label(figure(tick), x(tick), drawing.height + 12, 'middle')));
  drawing.height += 20;
}

function drawPie({ labels, series }: Chart, drawing: Drawing): void {
  const values = labels.map((_, index) => series[0]?.values[index] ?? 0);
  const total = values.reduce((sum, value) => sum + value, 0);
  const radius = 84;
  const keys = values.map((value, index) =>
    wrapped(`${labels[index] ?? ''}: ${figure(value)} (${((100 * value) / total).toFixed(1)}%)`, 205),
  );
  const keysHeight = keys.reduce((sum, lines) => sum + lines.length * 11 + 5, 0);
  const height = Math.max(2 * radius, keysHeight) + 12;
  const [x, y] = [120, drawing.height + height / 2];
  const rim = (turn: number): string =>
    `${n(x + radius * Math.sin(2 * Math.PI * turn))} ${n(y - radius * Math.cos(2 * Math.PI * turn))}`;
  let turn = 0;
  let row = y - keysHeight / 2;
  values.forEach((value, index) => {
    // In two arcs, as one cannot make a whole circle.
    const arcs = [0.5, 1]
      .map((part) => `A${radius} ${radius} 0 0 1 ${rim(turn + (part * value) / total)}`)
      .join('');
    drawing.shapes.push(
      `<path d="M${x} ${n(y)}L${rim(turn)}${arcs}Z" fill="#${seriesColour(index)}" stroke="#fff" stroke-width="${value === total ? 0 : 1}"/>`,
      box(236, row + 2, 8, 8, seriesColour(index)),
    );
    for (const line of keys[index] ?? []) drawing.labels.push(label(line, 250, (row += 11) - 2, 'start'));
    row += 5;
    turn += value / total;
  });
  drawing.height += height;
}

function drawKey({ series }: Chart, drawing: Drawing): void {
  let x = 0;
  series.forEach(({ name }, order) => {
    const width = widest([name]) + 24;
    if (x > 0 && x + width > WIDTH) [x, drawing.height] = [0, drawing.height + 14];
    drawing.shapes.push(box(x, drawing.height + 2, 8, 8, seriesColour(order)));
    drawing.labels.push(label(name, x + 12, drawing.height + 9, 'start'));
    x += width;
  });
  drawing.height += 16;
}

export function drawChart(chart: Chart): Drawing {
  const drawing: Drawing = { width: WIDTH, height: 0, shapes: [], labels: [] };
  for (const line of wrapped(chart.title, WIDTH, 12)) {
    drawing.labels.push({
      ...label(line, 0, (drawing.height += 15) - 3, 'start'),
      size: 11,
      colour: INK,
      bold: true,
    });
  }
  for (const line of wrapped(chart.unit, WIDTH))
    drawing.labels.push(label(line, 0, (drawing.height += 13) - 3, 'start'));
  drawing.height += 4;
  (chart.type === 'pie' ? drawPie : liesDown(chart) ? drawLying : drawUpright)(chart, drawing);
  if (chart.series.length > 1) drawKey(chart, drawing);
  return drawing;
}

export function toSvg({ width, height, shapes, labels }: Drawing, description: string): string {
  const texts = labels.map(
    ({ text, x, y, anchor, size, colour, bold }) =>
      `<text x="${n(x)}" y="${n(y)}" text-anchor="${anchor}" font-size="${size}" fill="#${colour}"${bold ? ' font-weight="600"' : ''}>${escapeMarkup(text)}</text>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" aria-label="${escapeMarkup(description)}" viewBox="0 0 ${width} ${n(height)}"`,
    ` width="${n(width * 1.5)}" height="${n(height * 1.5)}" font-family="system-ui, sans-serif" direction="ltr">`,
    box(0, 0, width, height, 'FFFFFF'),
    ...shapes,
    ...texts,
    '</svg>',
  ].join('');
}
