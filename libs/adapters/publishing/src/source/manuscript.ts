import { unescape } from 'node:querystring';
import GithubSlugger from 'github-slugger';
import type { DocumentFile } from '#core';
import { type Block, everyBlock, type Heading, headingsIn, plain, type Span } from './blocks.js';
import { contentsTitle, type FrontMatter, parseFrontMatter } from './front-matter.js';
import { parseSource, type Source } from './parse-source.js';
import { toBlocks } from './to-blocks.js';

/** The sources as one document. */
export interface Manuscript extends Omit<FrontMatter, 'contents'> {
  /** The author and the date, on one line. */
  byline: string;
  contents?: { title: string; entries: Heading[] };
  /** Their highest heading has level 1. */
  blocks: Block[];
  sources: Source[];
  /** Whether the first heading was taken for the title, and how many levels the others then rose. */
  headings: { firstIsTitle: boolean; raisedBy: number };
  warnings: Set<string>;
}

const CONTENTS_DEPTH = 3;

/** A first `# Heading` is the title if it repeats the front matter's, or if it alone stands over all the others. */
function titleHeading(blocks: Block[], title: string | undefined): Heading | undefined {
  const [first, ...rest] = blocks;
  if (first?.kind !== 'heading' || first.level !== 1) return undefined;
  if (title !== undefined)
    return plain(first.spans).toLowerCase() === title.toLowerCase() ? first : undefined;
  const others = headingsIn(rest);
  return others.length > 0 && others.every(({ level }) => level > 1) ? first : undefined;
}

function spansIn(block: Block): Span[] {
  if (block.kind === 'table') return block.rows.flat().flatMap(({ spans }) => spans);
  return 'spans' in block ? block.spans : [];
}

/** Gives headings the ids that GitHub would, and makes a link to no heading plain text. */
function linkHeadings(blocks: Block[], warn: (message: string) => void): void {
  const slugger = new GithubSlugger();
  const ids = new Set<string>();
  for (const heading of headingsIn(blocks)) {
    ids.add((heading.id = slugger.slug(plain(heading.spans)) || slugger.slug('section')));
  }
  for (const span of everyBlock(blocks).flatMap(spansIn)) {
    if (!span.link?.startsWith('#')) continue;
    const id = unescape(span.link.slice(1)).toLowerCase();
    if (!ids.has(id)) warn(`The link ${span.link} leads to no heading, so it is plain text.`);
    span.link = ids.has(id) ? `#${id}` : undefined;
  }
}

export function readManuscript(files: DocumentFile[]): Manuscript {
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  const sources = files.map(parseSource);
  const matter = sources.reduce<FrontMatter>(
    (
      earlier,
      {
        name,
        tree: {
          children: [first],
        },
      },
    ) => {
      return { ...(first?.type === 'yaml' && parseFrontMatter(first.value, name, warn)), ...earlier };
    },
    {},
  );
  const all = sources.flatMap((source) => toBlocks(source.tree.children, { source, warn }));
  const first = titleHeading(all, matter.title);
  const blocks = first ? all.slice(1) : all;
  const headings = headingsIn(blocks);
  const raisedBy = headings.reduce((least, { level }) => Math.min(least, level), 6) - 1;
  for (const heading of headings) heading.level -= raisedBy;
  linkHeadings(blocks, warn);
  const title = contentsTitle(matter);
  const entries = headings.filter(({ level }) => level <= CONTENTS_DEPTH);
  return {
    ...matter,
    title: matter.title ?? (first && plain(first.spans)),
    byline: [matter.author, matter.date].filter(Boolean).join(' · '),
    contents: title && entries.length > 0 ? { title, entries } : undefined,
    blocks,
    sources,
    headings: { firstIsTitle: first !== undefined, raisedBy },
    warnings,
  };
}

export function imagePlaces(files: DocumentFile[]): string[] {
  const blocks = everyBlock(readManuscript(files).blocks);
  return [...new Set(blocks.flatMap((block) => (block.kind === 'image' ? block.places : [])))];
}
