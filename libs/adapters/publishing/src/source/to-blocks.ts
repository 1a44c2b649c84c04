import type * as Md from 'mdast';
import { type Block, type Cell, plain, type Span, type Table } from './blocks.js';
import { parseChart } from './chart.js';
import { markedFormula } from './formula.js';
import { placeOf, typedAs } from './parse-source.js';
import { type Reader, toInlines, toSpans } from './to-spans.js';

function trimmed(spans: Span[]): Span[] {
  const hasText = ({ text }: Span): boolean => text.trim() !== '';
  const kept = spans.slice(Math.max(spans.findIndex(hasText), 0), spans.findLastIndex(hasText) + 1);
  return kept.map((span, index) => {
    const text = index === 0 ? span.text.trimStart() : span.text;
    return { ...span, text: index === kept.length - 1 ? text.trimEnd() : text };
  });
}

/** References on lines that follow each other are one paragraph to Markdown, and a list to whoever typed them. */
function splitReferences(nodes: Md.PhrasingContent[]): Md.PhrasingContent[][] {
  const [first] = nodes;
  if (first?.type !== 'text' || !/^\[\d+\] /.test(first.value)) return [nodes];
  const groups: Md.PhrasingContent[][] = [[]];
  for (const node of nodes) {
    const pieces =
      node.type === 'text' ? node.value.split(/\n(?=\[\d+\] )/).map((value) => ({ ...node, value })) : [node];
    groups.at(-1)?.push(...pieces.slice(0, 1));
    groups.push(...pieces.slice(1).map((piece) => [piece]));
  }
  return groups;
}

/** An image stands on its own, between the text before it and the text after it. */
function paragraphs(nodes: Md.PhrasingContent[], reader: Reader): Block[] {
  const blocks: Block[] = [];
  let spans: Span[] = [];
  const close = (): void => {
    if (plain(spans).trim()) blocks.push({ kind: 'paragraph', spans: trimmed(spans) });
    spans = [];
  };
  for (const inline of toInlines(nodes, reader)) {
    if ('kind' in inline) {
      close();
      blocks.push(inline);
    } else spans.push(inline);
  }
  close();
  return blocks;
}

function toCell(node: Md.TableCell | undefined, reader: Reader): Cell {
  if (!node) return { spans: [] };
  const spans = toSpans(node.children, reader);
  for (const span of spans) {
    const formula = span.code ? markedFormula(span.text, placeOf(node, reader.source)) : undefined;
    if (!formula) continue;
    const shown = trimmed(spans.filter((other) => other !== span));
    return { formula, spans: shown.length > 0 ? shown : [{ ...span, text: `=${formula}` }] };
  }
  return { spans };
}

const FIGURE = /^[-−+(]?(?:\p{Sc}|[A-Z]{3} )?\s?[-−]?\d[\d.,\s]*(?:%|\p{Sc}|[A-Z]{3})?\)?$/u;

/** A row with more cells than the header widens the table, where Markdown would drop them. */
function toTable(node: Md.Table, reader: Reader): Table {
  const width = node.children.reduce((most, row) => Math.max(most, row.children.length), 0);
  const columns = Array.from({ length: width }, (_, column) => column);
  const rows = node.children.map((row) => columns.map((column) => toCell(row.children[column], reader)));
  const holdsFigures = (column: number): boolean => {
    const cells = rows
      .slice(1)
      .flatMap((row) => row[column] ?? [])
      .filter(({ spans }) => !/^[-–—]?$/.test(plain(spans)));
    return (
      column > 0 &&
      cells.length > 0 &&
      cells.every(
        ({ formula, spans }) => formula ?? (FIGURE.test(plain(spans)) && !/^0\d/.test(plain(spans))),
      )
    );
  };
  return {
    kind: 'table',
    rows,
    align: columns.map((column) => node.align?.[column] ?? (holdsFigures(column) ? 'right' : 'left')),
  };
}

function prefixed(prefix: Span[], blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  if (first?.kind !== 'paragraph') return [{ kind: 'paragraph', spans: prefix }, ...blocks];
  return [{ kind: 'paragraph', spans: [...prefix, ...first.spans] }, ...rest];
}

function toItem({ checked, children }: Md.ListItem, reader: Reader): Block[] {
  // Every item starts with a paragraph, which carries its marker.
  return prefixed(
    typeof checked === 'boolean' ? [{ text: checked ? '[x] ' : '[ ] ' }] : [],
    toBlocks(children, reader),
  );
}

function blocksOf(node: Md.RootContent, reader: Reader): Block[] {
  switch (node.type) {
    case 'heading': {
      const spans = trimmed(toSpans(node.children, reader)).map((span) =>
        span.text === '\n' ? { text: ' ' } : span,
      );
      return spans.length > 0 ? [{ kind: 'heading', level: node.depth, spans, id: '' }] : [];
    }
    case 'paragraph':
      return splitReferences(node.children).flatMap((group) => paragraphs(group, reader));
    case 'blockquote':
      return node.children.length > 0 ? [{ kind: 'quote', blocks: toBlocks(node.children, reader) }] : [];
    case 'list':
      return [
        {
          kind: 'list',
          start: node.ordered ? (node.start ?? 1) : undefined,
          items: node.children.map((item) => toItem(item, reader)),
        },
      ];
    case 'table':
      return [toTable(node, reader)];
    case 'thematicBreak':
      return [{ kind: 'rule' }];
    case 'code': {
      const language = node.lang?.toLowerCase();
      if (language === 'chart')
        return [{ kind: 'chart', chart: parseChart(node.value, placeOf(node, reader.source)) }];
      return [{ kind: language === 'notes' ? 'notes' : 'code', text: node.value }];
    }
    case 'html':
      return paragraphs([node], reader);
    case 'footnoteDefinition':
      return prefixed(
        [{ text: node.label ?? node.identifier, raised: true }, { text: ' ' }],
        toBlocks(node.children, reader),
      );
    case 'definition':
      // "[1]: https://…" is an entry in a list of references.
      return /^\d+$/.test(node.identifier)
        ? paragraphs([{ type: 'text', value: typedAs(node, reader.source) }], reader)
        : [];
    default:
      return [];
  }
}

export const toBlocks = (nodes: Md.RootContent[], reader: Reader): Block[] =>
  nodes.flatMap((node) => blocksOf(node, reader));
