import type { Chart } from '../../source/chart.js';
import { liesDown } from '../chart-drawing.js';
import { escapeMarkup } from '../markup.js';
import type { Parts } from '../repack.js';
import { MUTED, RULE, seriesColour } from '../theme.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:c="${SCHEMAS}/drawingml/2006/chart" xmlns:r="${RELATIONS}"`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';

export const sheetReference = (sheet: string): string => escapeMarkup(`'${sheet.replaceAll("'", "''")}'`);
const fill = (colour: string): string => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
const stroke = (colour: string): string => `<c:spPr><a:ln>${fill(colour)}</a:ln></c:spPr>`;
const set = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `<c:${name} val="${value}"/>`)
    .join('');
const title = (text: string, size: number): string =>
  text &&
  `<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="${size * 100}" b="${Number(size > 10)}"/><a:t>${escapeMarkup(text)}</a:t></a:r></a:p></c:rich></c:tx>${set({ overlay: 0 })}</c:title>`;

function cells(kind: 'str' | 'num', range: string, values: (string | number | null)[]): string {
  const points = values.map((value, index) =>
    value === null ? '' : `<c:pt idx="${index}"><c:v>${escapeMarkup(String(value))}</c:v></c:pt>`,
  );
  return `<c:${kind}Ref><c:f>${range}</c:f><c:${kind}Cache>${set({ ptCount: values.length })}${points.join('')}</c:${kind}Cache></c:${kind}Ref>`;
}

function seriesOf({ type, labels, series }: Chart, sheet: string): string[] {
  const range = (column: string): string =>
    `${sheetReference(sheet)}!$${column}$2:$${column}$${labels.length + 1}`;
  return series.map(({ name, values }, index) => {
    const column = String.fromCharCode(66 + index);
    const colour = fill(seriesColour(index));
    const look = {
      bar: `<c:spPr>${colour}</c:spPr>${set({ invertIfNegative: 0 })}`,
      line: `<c:spPr><a:ln w="25400">${colour}</a:ln></c:spPr><c:marker>${set({ symbol: 'circle', size: 5 })}<c:spPr>${colour}</c:spPr></c:marker>`,
      pie:
        labels
          .map((_, idx) => `<c:dPt>${set({ idx })}<c:spPr>${fill(seriesColour(idx))}</c:spPr></c:dPt>`)
          .join('') +
        `<c:dLbls>${set({ dLblPos: 'outEnd', showLegendKey: 0, showVal: 0, showCatName: 0, showSerName: 0, showPercent: 1, showBubbleSize: 0 })}</c:dLbls>`,
    }[type];
    return (
      `<c:ser>${set({ idx: index, order: index })}<c:tx>${cells('str', `${sheetReference(sheet)}!$${column}$1`, [name])}</c:tx>${look}` +
      `<c:cat>${cells('str', range('A'), labels)}</c:cat><c:val>${cells('num', range(column), values)}</c:val>${type === 'line' ? set({ smooth: 0 }) : ''}</c:ser>`
    );
  });
}

function plotOf(chart: Chart, sheet: string): string {
  const series = seriesOf(chart, sheet).join('');
  if (chart.type === 'pie') return `<c:pieChart>${set({ varyColors: 1 })}${series}</c:pieChart>`;
  const lying = liesDown(chart);
  const ids = set({ axId: 1 }) + set({ axId: 2 });
  const plot =
    chart.type === 'bar'
      ? `<c:barChart>${set({ barDir: lying ? 'bar' : 'col', grouping: 'clustered', varyColors: 0 })}${series}${set({ gapWidth: 60 })}${ids}</c:barChart>`
      : `<c:lineChart>${set({ grouping: 'standard', varyColors: 0 })}${series}${set({ marker: 1 })}${ids}</c:lineChart>`;
  const start = (id: number, orientation: string, axPos: string): string =>
    `${set({ axId: id })}<c:scaling>${set({ orientation })}</c:scaling>${set({ delete: 0, axPos })}`;
  const ticks = set({ majorTickMark: 'none', minorTickMark: 'none', tickLblPos: 'low' });
  return (
    `${plot}<c:catAx>${start(1, lying ? 'maxMin' : 'minMax', lying ? 'l' : 'b')}${ticks}${stroke(MUTED)}${set({ crossAx: 2, crosses: 'autoZero' })}</c:catAx>` +
    `<c:valAx>${start(2, 'minMax', lying ? 'b' : 'l')}<c:majorGridlines>${stroke(RULE)}</c:majorGridlines>${title(chart.unit, 10)}${ticks}${stroke(RULE)}` +
    `${set({ crossAx: 1, crosses: 'autoZero', crossBetween: 'between' })}</c:valAx>`
  );
}

/** Adds a native chart beside its data, which starts at A1 of the sheet with this number and name. */
export function addChart(parts: Parts, chart: Chart, number: number, sheet: string): void {
  const hasKey = chart.type === 'pie' || chart.series.length > 1;
  const key = hasKey
    ? `<c:legend>${set({ legendPos: chart.type === 'pie' ? 'r' : 'b', overlay: 0 })}</c:legend>`
    : '';
  parts.edit(
    `xl/charts/chart${number}.xml`,
    () =>
      `${DECLARATION}<c:chartSpace ${NAMESPACES}>${set({ roundedCorners: 0 })}<c:chart>${title(chart.title, 13)}${set({ autoTitleDeleted: Number(!chart.title) })}` +
      `<c:plotArea>${plotOf(chart, sheet)}</c:plotArea>${key}${set({ plotVisOnly: 1, dispBlanksAs: 'gap' })}</c:chart><c:spPr>${fill('FFFFFF')}</c:spPr></c:chartSpace>`,
  );
  parts.edit(
    `xl/drawings/drawing${number}.xml`,
    () =>
      `${DECLARATION}<wsDr xmlns="${SCHEMAS}/drawingml/2006/spreadsheetDrawing" ${NAMESPACES}><oneCellAnchor>` +
      `<from><col>${chart.series.length + 2}</col><colOff>0</colOff><row>0</row><rowOff>0</rowOff></from><ext cx="5760000" cy="3420000"/>` +
      '<graphicFrame macro=""><nvGraphicFramePr><cNvPr id="2" name="Chart"/><cNvGraphicFramePr/></nvGraphicFramePr><xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm>' +
      `<a:graphic><a:graphicData uri="${SCHEMAS}/drawingml/2006/chart"><c:chart r:id="rId1"/></a:graphicData></a:graphic></graphicFrame><clientData/></oneCellAnchor></wsDr>`,
  );
  const relation = (type: string): string =>
    `${DECLARATION}<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONS}/${type}" Target="../${type}s/${type}${number}.xml"/></Relationships>`;
  parts.edit(`xl/drawings/_rels/drawing${number}.xml.rels`, () => relation('chart'));
  parts.edit(`xl/worksheets/_rels/sheet${number}.xml.rels`, () => relation('drawing'));
  parts.edit(`xl/worksheets/sheet${number}.xml`, (xml) =>
    xml.replace('</worksheet>', '<drawing r:id="rId1"/>$&'),
  );
  const override = (folder: string, type: string): string =>
    `<Override PartName="/xl/${folder}s/${folder}${number}.xml" ContentType="application/vnd.openxmlformats-officedocument.${type}+xml"/>`;
  parts.edit('[Content_Types].xml', (xml) =>
    xml.replace('</Types>', `${override('chart', 'drawingml.chart')}${override('drawing', 'drawing')}$&`),
  );
}
