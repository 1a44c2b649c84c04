import type { Span } from './inline-citations.js';
import { furnitureTest, linesOf, type Line } from './reference-list.js';
import { wordCount } from './words.js';

/** Stands in for each character of an inline citation, so that nothing in a quotation is read as structure. */
export const MASK = '\uE000';
export const LABEL_WORDS = 16;

export interface Block extends Span {
  /** A `label` is a table's head, a picture or front matter. Whatever is not recognised is a `paragraph`. */
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'code' | 'unclosedCode' | 'label';
  text: string;
  /** Of a heading. */
  level?: number;
}

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const ITEM = /^[\s>]*(?:[-*+•◦▪]|\d{1,3}[.)])\s/;
const RULE = /^\s*([-*_=])(?:\s*\1){2,}\s*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const BOLD_LINE = /^(\*\*|__)[^*_]+\1:?\s*$/;
const ONLY_MARKUP = /^\s*(?:!\[[^\]]*\]\([^)]*\)|<!--(?:(?!-->).)*-->|\[toc\])\s*$/i;
const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n(?:[ -].*\n){0,10}?){1,12}---$/my;
const SENTENCE_END = /[.!。！।]["”’)*_]*$/;
const CITES = new RegExp(`${MASK}|\\[\\d+\\]`);

const isLabel = (text: string): boolean =>
  wordCount(text) <= LABEL_WORDS && !SENTENCE_END.test(text.trim()) && !CITES.test(text);

function extend(block: Block, line: Line): void {
  block.text += `\n${line.text}`;
  block.end = line.end;
}

/** A rule in the middle of a table makes no head of the row above it. */
const isTableHead = ({ text, start }: Block, before?: Block): boolean =>
  !text.includes('\n') && !(before?.kind === 'row' && before.end === start - 1);

export function frontMatterLength(text: string): number {
  FRONT_MATTER.lastIndex = 0;
  return FRONT_MATTER.exec(text)?.[0].length ?? 0;
}

export function markdownBlocks(text: string): Block[] {
  const matter = frontMatterLength(text);
  const blocks: Block[] = matter
    ? [{ kind: 'label', start: 0, end: matter, text: text.slice(0, matter) }]
    : [];
  let open: Block | undefined;
  let fence = '';
  const begin = (line: Line, kind: Block['kind'], level?: number): Block => {
    const block = { ...line, kind, level };
    blocks.push(block);
    return block;
  };
  for (const line of linesOf(text).filter(({ start }) => start >= matter)) {
    const hashes = /^ {0,3}(#{1,6})\s/.exec(line.text)?.[1];
    if (open?.kind === 'unclosedCode') {
      extend(open, line);
      if (!line.text.trim().startsWith(fence) || /[^`~\s]/.test(line.text)) continue;
      open.kind = 'code';
      open = undefined;
    } else if (FENCE.test(line.text)) {
      fence = FENCE.exec(line.text)?.[1] ?? '';
      open = begin(line, 'unclosedCode');
    } else if (open && TABLE_RULE.test(line.text) && isTableHead(open, blocks.at(-2))) {
      open.kind = 'label';
      open = { ...line, kind: 'row' };
    } else if (open?.kind === 'paragraph' && /^ {0,3}(=+|-+)\s*$/.test(line.text) && isLabel(open.text)) {
      Object.assign(open, { kind: 'heading', level: line.text.includes('=') ? 1 : 2 });
      open = undefined;
    } else if (/^[\s>]*$/.test(line.text) || RULE.test(line.text)) {
      open = undefined;
    } else if (hashes || (!open && BOLD_LINE.test(line.text) && isLabel(line.text))) {
      begin(line, 'heading', hashes?.length ?? 7);
      open = undefined;
    } else if (ITEM.test(line.text)) open = begin(line, 'item');
    else if (open?.kind === 'row' || /^\s*\|/.test(line.text)) open = begin(line, 'row');
    else if (open) extend(open, line);
    else if (ONLY_MARKUP.test(line.text)) begin(line, 'label');
    else open = begin(line, 'paragraph');
  }
  return blocks;
}

/** Joins the lines that a page's width broke. In doubt it joins, since a wrong cut would part a claim from its marker. */
function unwrapped(all: Line[]): Line[] {
  const isFurniture = furnitureTest(all);
  const lines = all.filter(({ text }) => !(isFurniture(text) && isLabel(text)));
  const widthOf = (text: string): number => text.replace(/[\u2E80-\uD7AF]/g, '  ').length;
  const widths = lines.map(({ text }) => widthOf(text)).sort((one, other) => other - one);
  const full = 0.75 * (widths[Math.floor(widths.length / 10)] ?? 0);
  const joined: Block[] = [];
  for (const [index, line] of lines.entries()) {
    const open = joined.at(-1);
    const goesOn = widthOf(lines[index - 1]?.text ?? '') >= full || /^\s*(\p{Ll}|\[\d)/u.test(line.text);
    if (open && goesOn && !ITEM.test(line.text)) extend(open, line);
    else joined.push({ ...line, kind: 'paragraph' });
  }
  return joined;
}

function plainKind(text: string): Block['kind'] {
  if (/^\s*[-*+•◦▪]\s/.test(text)) return 'item';
  if (!isLabel(text)) return 'paragraph';
  return /[:：]\s*$|\t| \| /.test(text) ? 'label' : 'heading';
}

/**
 * Plain text has no marks, so a short line that is no sentence is taken for a heading or a cell. Only a heading
 * that comes straight after another is known to be below it.
 */
export function plainBlocks(text: string, wrapped: boolean): Block[] {
  const lines = linesOf(text).filter((line) => line.text.trim() !== '');
  let level: number | undefined = 0;
  return (wrapped ? unwrapped(lines) : lines).map((line): Block => {
    const kind = plainKind(line.text);
    level = kind === 'heading' ? (level ?? 1) + 1 : undefined;
    return { ...line, kind, level };
  });
}
