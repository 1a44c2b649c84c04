import {
  Bookmark,
  ExternalHyperlink,
  ImageRun,
  type ILevelsOptions,
  InternalHyperlink,
  type IParagraphOptions,
  type IRunOptions,
  Paragraph,
  type ParagraphChild,
  Tab,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import {
  type Block,
  headingsIn,
  type List,
  plain,
  type Span,
  type Table as SourceTable,
} from '../../source/blocks.js';
import { fitColumns } from '../column-widths.js';
import { fitted, type Illustrated } from '../pictures.js';
import { RIGHT_TO_LEFT, runsRightToLeft } from '../script.js';
import { directionOf } from '../table-direction.js';
import { ACCENT, RULE, TEXT_WIDTH, WHITE } from '../theme.js';
import { chartRun } from './chart-run.js';
import { INDENT, listLevels, pixels, twips } from './styles.js';

interface Place {
  /** In points. */
  indent: number;
  lists: number;
  style?: string;
}

const HEADINGS = ['Heading1', 'Heading2', 'Heading3', 'Heading4', 'Heading5', 'Heading6'] as const;
const RTL = RIGHT_TO_LEFT.source;
/** From one right-to-left letter to the last before any other letter. Word wants these in runs of their own. */
const RTL_STRETCH = new RegExp(`(${RTL}(?:(?:${RTL}|\\P{L})*${RTL})?\\p{M}*)`, 'u');

export function textRuns(
  text: string,
  look: IRunOptions = {},
  inRightToLeft = runsRightToLeft(text),
): TextRun[] {
  return text.split('\n').flatMap((line, row) =>
    line.split(RTL_STRETCH).flatMap((piece, index) => {
      const breaks = row > 0 && index === 0;
      if (piece === '' && !breaks) return [];
      const rightToLeft = index % 2 === 1 || (inRightToLeft && !/\p{L}/u.test(piece)) || undefined;
      const children = piece.split(/(\t)/).map((part) => (part === '\t' ? new Tab() : part));
      // The library reads some strings among a run's children, such as CURRENT, as fields.
      return children.map(
        (part, at) =>
          new TextRun({
            ...look,
            rightToLeft,
            break: Number(breaks && at === 0),
            ...(typeof part === 'string' ? { text: part } : { children: [part] }),
          }),
      );
    }),
  );
}

export class Body {
  readonly numberings: { reference: string; levels: ILevelsOptions[] }[] = [];
  /** Word's bookmarks have short ASCII names, so headings' ids will not do. */
  private readonly bookmarks: Map<string, string>;

  constructor(private readonly document: Illustrated) {
    this.bookmarks = new Map(
      headingsIn(document.blocks).map(({ id }, index) => [id, `_Section${index + 1}`]),
    );
  }

  blocks(blocks: Block[], place: Place = { indent: 0, lists: 0 }): (Paragraph | Table)[] {
    return blocks.flatMap((block) => this.block(block, place));
  }

  private block(block: Block, place: Place): (Paragraph | Table)[] {
    const indent = place.indent > 0 ? { left: twips(place.indent) } : undefined;
    const width = TEXT_WIDTH - place.indent;
    switch (block.kind) {
      case 'heading': {
        const bookmark = new Bookmark({
          id: this.bookmarks.get(block.id) ?? '',
          children: this.runs(block.spans),
        });
        return [
          new Paragraph({
            heading: HEADINGS[block.level - 1],
            bidirectional: runsRightToLeft(plain(block.spans)) || undefined,
            children: [bookmark],
          }),
        ];
      }
      case 'paragraph':
        return [this.paragraph(block.spans, { style: place.style, indent })];
      case 'quote':
        return this.blocks(block.blocks, { ...place, indent: place.indent + 14, style: 'Quote' });
      case 'list':
        return this.list(block, place);
      case 'code':
        return [new Paragraph({ style: 'SourceCode', indent, children: textRuns(block.text, {}, false) })];
      case 'table':
        // Word joins tables that touch, and puts no space under one.
        return [
          this.table(block, place),
          new Paragraph({ spacing: { after: 0, line: 200, lineRule: 'exact' } }),
        ];
      case 'chart':
        // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- A paragraph takes any run, though its type lists no chart.
        return [new Paragraph({ indent, children: [chartRun(block.chart, width)] })];
      case 'image': {
        const picture = this.document.pictureOf(block);
        const size = fitted(picture, width, 520);
        const image = new ImageRun({
          type: picture.type === 'png' ? 'png' : 'jpg',
          data: picture.content,
          transformation: { width: pixels(size.width), height: pixels(size.height) },
          altText: { name: 'Image', description: block.caption },
        });
        const caption = block.caption
          ? [this.paragraph([{ text: block.caption }], { style: 'Caption', indent })]
          : [];
        return [
          new Paragraph({ alignment: 'center', indent, keepNext: caption.length > 0, children: [image] }),
          ...caption,
        ];
      }
      case 'rule':
        return [new Paragraph({ border: { bottom: { style: 'single', size: 4, color: RULE } } })];
      case 'notes':
        return [];
    }
  }

  private runs(spans: Span[], look: IRunOptions = {}): ParagraphChild[] {
    const inRightToLeft = runsRightToLeft(plain(spans));
    return spans.flatMap(({ text, bold, italic, struck, code, raised, link }): ParagraphChild[] => {
      const style = code ? 'InlineCode' : link ? 'Hyperlink' : undefined;
      const children = textRuns(
        text,
        { bold, italics: italic, strike: struck, superScript: raised, style, ...look },
        inRightToLeft,
      );
      if (!link) return children;
      if (link.startsWith('#'))
        return [new InternalHyperlink({ anchor: this.bookmarks.get(link.slice(1)) ?? '', children })];
      return [new ExternalHyperlink({ link: URL.parse(link)?.href ?? encodeURI(link), children })];
    });
  }

  paragraph(spans: Span[], options: IParagraphOptions, look?: IRunOptions): Paragraph {
    return new Paragraph({
      ...options,
      bidirectional: runsRightToLeft(plain(spans)) || undefined,
      children: this.runs(spans, look),
    });
  }

  private list({ start, items }: List, place: Place): (Paragraph | Table)[] {
    const inside = {
      indent: place.indent + INDENT,
      lists: place.lists + 1,
      style: place.style ?? 'ListParagraph',
    };
    const numbering = { reference: `list-${this.numberings.length}`, level: Math.min(place.lists, 8) };
    this.numberings.push({
      reference: numbering.reference,
      levels: listLevels(start, numbering.level, inside.indent),
    });
    return items.flatMap(([first, ...rest]) => [
      this.paragraph(first?.kind === 'paragraph' ? first.spans : [], { numbering, style: inside.style }),
      ...this.blocks(rest, inside),
    ]);
  }

  private table(table: SourceTable, { indent }: Place): Table {
    const { widths, fontSize } = fitColumns(table, TEXT_WIDTH - indent, { usual: 9.5, least: 7 });
    const { turned, sides } = directionOf(table);
    const [line, none] = [
      { style: 'single', size: 4, color: RULE },
      { style: 'none', size: 0 },
    ] as const;
    const rows = table.rows.map((row, index) => {
      const isHeader = index === 0;
      const look = {
        size: fontSize * 2,
        ...(isHeader && { bold: true, color: WHITE, shading: { type: 'clear' as const, fill: ACCENT } }),
      };
      const children = row.map(
        ({ spans }, column) =>
          new TableCell({
            width: { size: twips(widths[column] ?? 0), type: 'dxa' },
            shading: look.shading,
            children: [
              this.paragraph(
                spans,
                {
                  style: 'TableText',
                  alignment: sides[column],
                  keepNext: isHeader || index === table.rows.length - 2 || undefined,
                },
                look,
              ),
            ],
          }),
      );
      return new TableRow({
        children,
        tableHeader: isHeader || undefined,
        cantSplit: row.every(({ spans }) => plain(spans).length < 500),
      });
    });
    return new Table({
      rows,
      layout: 'fixed',
      columnWidths: widths.map(twips),
      width: { size: twips(TEXT_WIDTH - indent), type: 'dxa' },
      indent: { size: twips(indent), type: 'dxa' },
      margins: { top: 60, bottom: 60, left: 100, right: 100 },
      borders: {
        top: none,
        left: none,
        right: none,
        insideVertical: none,
        bottom: line,
        insideHorizontal: line,
      },
      visuallyRightToLeft: turned || undefined,
    });
  }
}
