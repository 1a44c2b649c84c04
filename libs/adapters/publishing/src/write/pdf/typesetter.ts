import type { Content, ContentText } from 'pdfmake';
import { type Block, type Heading, type List, plain, type Span, type Table } from '../../source/blocks.js';
import type { Chart } from '../../source/chart.js';
import { drawChart, toSvg } from '../chart-drawing.js';
import { fitColumns } from '../column-widths.js';
import { dataUrl, fitted, type Illustrated } from '../pictures.js';
import { linesTaken, RIGHT_TO_LEFT, runsRightToLeft } from '../script.js';
import { directionOf } from '../table-direction.js';
import { ACCENT, LINK, MUTED, RULE, TINT, WHITE } from '../theme.js';
import type { FontBook, Run } from './font-book.js';
import { inVisualOrder } from './right-to-left.js';

export const BODY_SIZE = 10.5;
export const LINE_HEIGHT = 1.42;
const HEADING_SIZES = [17, 13.5, 11.5];
const MAX_FIGURE_HEIGHT = 520;
const CELL_PADDING = 5;

/** Names in a PDF are ASCII. */
export const destinationOf = (id: string): string => `section-${encodeURIComponent(id)}`;

export const line = (width: number, colour: string, thickness: number): Content => ({
  canvas: [{ type: 'line', x1: 0, y1: 0, x2: width, y2: 0, lineWidth: thickness, lineColor: `#${colour}` }],
  margin: [0, 6, 0, 12],
});

function inline({ text, face, struck, raised, link }: Run): ContentText {
  return {
    // Spaces tell a reader of the text where a line ended between words.
    text: text.replaceAll('\n', ' \n'),
    font: face.name,
    ...(struck && { decoration: 'lineThrough' }),
    ...(raised && { sup: true }),
    ...(link && {
      color: `#${LINK}`,
      ...(link.startsWith('#') ? { linkToDestination: destinationOf(link.slice(1)) } : { link }),
    }),
  };
}

/** Turns blocks into pdfmake's content. Every width is in points. */
export class Typesetter {
  private figures = 0;
  private readonly openHeadings: Heading[] = [];

  constructor(
    private readonly document: Illustrated,
    private readonly fonts: FontBook,
  ) {}

  text(spans: Span[], width: number, fontSize = BODY_SIZE, style: Partial<Span> = {}): ContentText {
    const runs = this.fonts.runs(spans.map((span) => ({ ...span, ...style })));
    if (!RIGHT_TO_LEFT.test(plain(spans)))
      return { text: runs.length > 0 ? runs.map(inline) : ' ', fontSize };
    const lines = inVisualOrder(runs, width - 1, fontSize).flatMap((pieces, index) => [
      ...(index > 0 ? ['\n'] : []),
      ...pieces.map(inline),
    ]);
    return {
      text: lines,
      fontSize,
      noWrap: true,
      ...(runsRightToLeft(plain(spans)) && { alignment: 'right' }),
    };
  }

  blocks(blocks: Block[], width: number, gap = 8): Content[] {
    return blocks.map((block, index) =>
      block.kind === 'heading'
        ? this.heading(block, width, blocks.slice(index + 1, index + 7))
        : this.block(block, width, gap),
    );
  }

  private block(block: Exclude<Block, Heading>, width: number, gap: number): Content {
    switch (block.kind) {
      case 'paragraph':
        return { ...this.text(block.spans, width), margin: [0, 0, 0, gap], unbreakable: staysWhole(block) };
      case 'quote':
        return {
          table: {
            widths: [width - 14],
            body: [[{ stack: this.blocks(block.blocks, width - 14, 5), color: `#${MUTED}` }]],
          },
          layout: {
            hLineWidth: () => 0,
            vLineWidth: (index) => (index === 0 ? 2 : 0),
            vLineColor: `#${RULE}`,
            paddingLeft: () => 12,
            paddingRight: () => 0,
            paddingBottom: () => 0,
          },
          margin: [0, 0, 0, gap],
        };
      case 'list':
        return { stack: this.list(block, width), margin: [0, 0, 0, gap - 5] };
      case 'code': {
        const code = {
          ...this.text([{ text: block.text, code: true }], width - 16, 8.5),
          preserveLeadingSpaces: true,
        };
        return {
          table: { widths: [width], body: [[{ ...code, fillColor: `#${TINT}`, margin: [8, 5, 8, 5] }]] },
          layout: { defaultBorder: false, paddingLeft: () => 0, paddingRight: () => 0 },
          margin: [0, 0, 0, 10],
        };
      }
      case 'table':
        return this.table(block, width);
      case 'chart':
        return this.chart(block.chart, width);
      case 'image': {
        const picture = this.document.pictureOf(block);
        const caption = block.caption
          ? [{ ...this.text([{ text: block.caption }], width, 9), color: `#${MUTED}`, marginTop: 4 }]
          : [];
        return {
          stack: [{ image: dataUrl(picture), ...fitted(picture, width, MAX_FIGURE_HEIGHT) }, ...caption],
          alignment: 'center',
          unbreakable: true,
          margin: [0, 4, 0, 12],
        };
      }
      case 'rule':
        return line(width, RULE, 0.5);
      case 'notes':
        return [];
    }
  }

  private heading(heading: Heading, width: number, following: Block[]): Content {
    while ((this.openHeadings.at(-1)?.level ?? 0) >= heading.level) this.openHeadings.pop();
    const parent = this.openHeadings.at(-1);
    this.openHeadings.push(heading);
    const size = HEADING_SIZES[heading.level - 1] ?? BODY_SIZE;
    return {
      ...this.text(heading.spans, width, size, { bold: true }),
      id: destinationOf(heading.id),
      color: `#${ACCENT}`,
      margin: [0, size * 0.7, 0, 5],
      outline: true,
      outlineText: plain(heading.spans),
      outlineParentId: parent && destinationOf(parent.id),
      // The one number that pdfmake passes on to its page-break rule: here, the room that the heading needs.
      headlineLevel: Math.round(size * 2.5 + this.roomFor(following, width)),
    };
  }

  private roomFor([next, ...rest]: Block[], width: number): number {
    if (next?.kind === 'heading') return 40 + this.roomFor(rest, width);
    if (next?.kind === 'chart') return Math.min(drawChart(next.chart).height, MAX_FIGURE_HEIGHT) + 16;
    if (next?.kind === 'image')
      return fitted(this.document.pictureOf(next), width, MAX_FIGURE_HEIGHT).height + 36;
    if (next?.kind === 'paragraph' && staysWhole(next))
      return linesTaken(plain(next.spans), width / BODY_SIZE) * BODY_SIZE * LINE_HEIGHT;
    return 56;
  }

  private list({ start, items }: List, width: number): Content[] {
    const indent = start === undefined ? 14 : 12 + 6 * String(start + items.length).length;
    return items.map((item, index) => {
      const marker = { text: start === undefined ? '•' : `${start + index}.`, width: indent };
      const body = { stack: this.blocks(item, width - indent, 5), width: width - indent };
      const turned = item[0]?.kind === 'paragraph' && runsRightToLeft(plain(item[0].spans));
      return {
        columns: turned
          ? [body, { ...marker, text: marker.text.replace(/(\d+)\./, '.$1'), alignment: 'right' }]
          : [marker, body],
      };
    });
  }

  /** Each table and chart has a named destination, by which it is found again in the file. */
  private mark(kind: 'table' | 'chart'): { id: string } {
    return { id: `${kind}-${++this.figures}` };
  }

  private table(table: Table, width: number): Content {
    const { widths, fontSize } = fitColumns(table, width, { usual: 9.5, least: 6.5 });
    const inner = widths.map((column) => Math.max(fontSize, column - 2 * CELL_PADDING));
    const { sides, asSeen } = directionOf(table);
    const body = table.rows.map((row, index) =>
      asSeen(
        row.map(({ spans }, column) => ({
          ...this.text(
            spans,
            inner[column] ?? 0,
            fontSize,
            index === 0 ? { bold: true, link: undefined } : {},
          ),
          alignment: sides[column],
          ...(index === 0 && { color: `#${WHITE}`, fillColor: `#${ACCENT}` }),
          ...(index === Math.min(1, table.rows.length - 1) && column === 0 && this.mark('table')),
        })),
      ),
    );
    const padding = {
      paddingLeft: () => CELL_PADDING,
      paddingRight: () => CELL_PADDING,
      paddingTop: () => 3,
      paddingBottom: () => 3,
    };
    return {
      table: {
        widths: asSeen(inner),
        body,
        headerRows: 1,
        keepWithHeaderRows: Math.min(1, body.length - 1),
        dontBreakRows: true,
      },
      layout: {
        ...padding,
        vLineWidth: () => 0,
        hLineWidth: (index) => (index > 1 ? 0.5 : 0),
        hLineColor: `#${RULE}`,
      },
      margin: [0, 2, 0, 14],
    };
  }

  private chart(chart: Chart, width: number): Content {
    const drawing = drawChart(chart);
    const scale = Math.min(1, width / drawing.width, MAX_FIGURE_HEIGHT / drawing.height);
    const room = 1000;
    const labels = drawing.labels
      .filter(({ text }) => text)
      .map(({ text, x, y, anchor, size, colour, bold }, index) => {
        const [alignment, before] = (
          { start: ['left', 0], middle: ['center', 0.5], end: ['right', 1] } as const
        )[anchor];
        const label = {
          ...this.text([{ text, bold }], room, size * scale),
          width: room,
          alignment,
          color: `#${colour}`,
          ...(index === 0 && this.mark('chart')),
        };
        return {
          columns: [label],
          relativePosition: { x: x * scale - before * room, y: (y - size * 1.05 - drawing.height) * scale },
        };
      });
    return {
      stack: [{ svg: toSvg({ ...drawing, labels: [] }, ''), width: drawing.width * scale }, ...labels],
      unbreakable: true,
      margin: [0, 4, 0, 12],
    };
  }
}

/** A reference is not split between pages, as nothing would show whether its address goes on. */
function staysWhole({ spans }: { spans: Span[] }): boolean {
  return /^\[\d+\] .{0,600}$/.test(plain(spans));
}
