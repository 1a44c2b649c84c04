import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { unescape } from 'node:querystring';
import type { Definition, Nodes, Root } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { type DocumentFile, PublishingError } from '#core';
import { printable } from './settings-block.js';

export interface Source {
  name: string;
  text: string;
  tree: Root;
  definitions: Map<string, Definition>;
}

// One tilde means "about" far more often than it strikes out.
const parser = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm, { singleTilde: false });

export function* everyNode(node: Nodes): Generator<Nodes> {
  yield node;
  if ('children' in node) for (const child of node.children) yield* everyNode(child);
}

export function parseSource({ name, content }: DocumentFile): Source {
  const decoded = new TextDecoder().decode(content);
  if (!isUtf8(content) || decoded.includes('\0')) {
    throw new PublishingError(`${name} is not UTF-8 text. Save it as Markdown in UTF-8.`);
  }
  const text = printable(decoded.replace(/\r\n?/g, '\n')).replace(/^\s*\n/, (blank) =>
    /^\s*---\s*\n\w+:/.test(decoded) ? '' : blank,
  );
  const tree = parser.parse(text);
  const definitions = [...everyNode(tree)].filter((node) => node.type === 'definition').reverse();
  return { name, text, tree, definitions: new Map(definitions.map((node) => [node.identifier, node])) };
}

export const rangeOf = ({ position }: Nodes): [number, number] => [
  position?.start.offset ?? 0,
  position?.end.offset ?? 0,
];
export const typedAs = (node: Nodes, source: Source): string => source.text.slice(...rangeOf(node));
export const placeOf = (node: Nodes, source: Source): string =>
  `${source.name}:${node.position?.start.line ?? 1}`;

/** Where a link or an image points. */
export function addressOf(node: Nodes, source: Source): string {
  if ('url' in node) return node.url;
  return ('identifier' in node ? source.definitions.get(node.identifier)?.url : undefined) ?? '';
}

export const isLineBreak = (html: string): boolean => /^<br\s*\/?>$/i.test(html);
export const isSafeLink = (address: string): boolean => /^(https?:\/\/|mailto:|#)/i.test(address);
export const hasScheme = (address: string): boolean => /^([^/?#]*:|\/\/)/.test(address);

/** The workspace paths that an image's address may mean. None for one that is elsewhere. */
export function imagePlacesFor(address: string, documentName: string): string[] {
  if (address === '' || hasScheme(address)) return [];
  const file = unescape(address);
  const fromRoot = path.posix.normalize(file.replace(/^\/(workspace\/)?/, ''));
  if (file.startsWith('/')) return [fromRoot];
  const places = [...new Set([path.posix.join(path.posix.dirname(documentName), file), fromRoot])];
  const inside = places.filter((place) => !place.startsWith('../'));
  return inside.length > 0 ? inside : places;
}
