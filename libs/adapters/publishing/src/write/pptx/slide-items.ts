import type pptxgen from 'pptxgenjs';
import { plain, type Span } from '../../source/blocks.js';
import { type Chart, describeChart } from '../../source/chart.js';
import { liesDown } from '../chart-drawing.js';
import { dataUrl, fitted, type Illustrated } from '../pictures.js';
import { runsRightToLeft } from '../script.js';
import { directionOf } from '../table-direction.js';
import { ACCENT, INK, MUTED, OFFICE_CODE_FONT, OFFICE_FONT, RULE, seriesColour, WHITE } from '../theme.js';
import { BODY, GAP, INDENT, type Item, type Paragraph } from './paginate.js';

export type Slide = pptxgen.default.Slide;
type TextOptions = pptxgen.default.TextPropsOptions;
type Text = pptxgen.default.TextProps;
interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** From points to the library's inches. */
export const box = (x: number, y: number, width: number, height: number): Box => ({
  x: x / 72,
  y: y / 72,
  w: width / 72,
  h: height / 72,
});

export function runsOf(spans: Span[], look: TextOptions): Text[] {
  const turned = runsRightToLeft(plain(spans)) && ({ rtlMode: true, align: 'right' } as const);
  return spans.flatMap(({ text, bold, italic, struck, code, raised, link }) =>
    text.split('\n').map((line, index) => ({
      text: line,
      options: {
        bold,
        italic,
        superscript: raised,
        ...look,
        ...turned,
        softBreakBefore: index > 0,
        ...(struck && { strike: 'sngStrike' as const }),
        ...(code && { fontFace: OFFICE_CODE_FONT }),
        ...(link &&
          !link.startsWith('#') && { hyperlink: { url: URL.parse(link)?.href ?? encodeURI(link) } }),
      },
    })),
  );
}

function paragraphOf({ spans, size, depth, marker, quoted }: Paragraph, lang: string | undefined): Text[] {
  const runs = runsOf(spans.length > 0 ? spans : [{ text: ' ' }], {
    fontSize: size,
    color: quoted ? MUTED : INK,
    lang,
    ...(quoted && { italic: true }),
  });
  // The library indents only what has a bullet, so a quotation or an item's second paragraph gets a blank one.
  const bullet =
    typeof marker === 'number'
      ? { type: 'number' as const, numberStartAt: marker }
      : { characterCode: marker ? '2022' : '00A0' };
  const opening = {
    paraSpaceAfter: GAP,
    ...(depth > 0 && { bullet: { ...bullet, indent: INDENT }, indentLevel: Math.min(depth - 1, 8) }),
  };
  return runs.map(({ text, options }, index) => ({
    text,
    options: { ...options, ...(index === 0 && opening), breakLine: index === runs.length - 1 },
  }));
}

function addChart(slide: Slide, chart: Chart, place: Box): void {
  const isPie = chart.type === 'pie';
  const data = chart.series.map(({ name, values }) => ({
    name,
    labels: chart.labels,
    values: values as number[],
  }));
  const isWhole = chart.series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  const fonts = Object.fromEntries(
    ['title', 'legend', 'catAxisLabel', 'valAxisLabel', 'valAxisTitle', 'dataLabel'].flatMap(
      (part): [string, string | number][] => [
        [`${part}FontFace`, OFFICE_FONT],
        [`${part}FontSize`, part === 'title' ? 16 : 12],
        [`${part}Color`, part === 'title' ? INK : MUTED],
      ],
    ),
  );
  slide.addChart(chart.type, data, {
    ...place,
    ...fonts,
    altText: describeChart(chart),
    chartColors: (isPie ? chart.labels : chart.series).map((_, index) => seriesColour(index)),
    showTitle: chart.title !== '',
    title: chart.title,
    showLegend: isPie || chart.series.length > 1,
    legendPos: isPie ? 'r' : 'b',
    ...(isPie
      ? { showPercent: true, dataLabelPosition: 'outEnd' }
      : {
          showValAxisTitle: chart.unit !== '',
          valAxisTitle: chart.unit,
          valGridLine: { color: RULE, size: 0.5 },
          valAxisLineShow: false,
          catAxisLabelPos: 'low',
          displayBlanksAs: 'gap',
          showValue: chart.type === 'bar' && chart.labels.length * chart.series.length <= 16,
          dataLabelFormatCode: isWhole ? '#,##0' : 'General',
          barGapWidthPct: 60,
          ...(liesDown(chart) && { barDir: 'bar', catAxisOrientation: 'maxMin' as 'minMax' }),
        }),
  });
}

function addTable(
  slide: Slide,
  { table, widths, heights, fontSize }: Item & { kind: 'table' },
  place: Box,
): void {
  const none = { type: 'none' } as const;
  const { sides } = directionOf(table);
  const rows = table.rows.map((row, index) =>
    row.map(({ spans }, column): pptxgen.default.TableCell => ({
      text:
        spans.length > 0
          ? runsOf(spans, { fontSize, ...(index === 0 ? { bold: true, color: WHITE } : { color: INK }) })
          : '',
      options: {
        fontSize,
        align: sides[column],
        valign: 'middle',
        border: [none, none, { type: 'solid', pt: 0.5, color: RULE }, none],
        ...(index === 0 && { fill: { color: ACCENT } }),
      },
    })),
  );
  slide.addTable(rows, {
    ...place,
    h: place.h - (2 * GAP) / 72,
    colW: widths.map((width) => width / 72),
    rowH: heights.map((height) => height / 72),
  });
}

export function addItems(slide: Slide, items: Item[], document: Illustrated): void {
  let y = BODY.y;
  for (const item of items) {
    const place = box(BODY.x, y, BODY.width, item.height);
    if (item.kind === 'text') {
      slide.addText(
        item.paragraphs.flatMap((paragraph) => paragraphOf(paragraph, document.language)),
        { ...place, valign: 'top', margin: 0, isTextBox: true },
      );
    } else if (item.kind === 'table') addTable(slide, item, place);
    else if (item.kind === 'chart') addChart(slide, item.chart, place);
    else {
      const picture = document.pictureOf(item);
      const { width, height } = fitted(picture, BODY.width, item.height - (item.caption ? 36 : 0));
      slide.addImage({
        data: dataUrl(picture),
        altText: item.caption,
        ...box(BODY.x + (BODY.width - width) / 2, y, width, height),
      });
      if (item.caption)
        slide.addText(item.caption, {
          ...box(BODY.x, y + height + 4, BODY.width, 32),
          align: 'center',
          valign: 'top',
          fontSize: 12,
          color: MUTED,
        });
    }
    y += item.height;
  }
}
