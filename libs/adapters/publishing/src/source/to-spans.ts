import type { PhrasingContent } from 'mdast';
import type { Image, Span } from './blocks.js';
import {
  addressOf,
  hasScheme,
  imagePlacesFor,
  isLineBreak,
  isSafeLink,
  placeOf,
  type Source,
  typedAs,
} from './parse-source.js';
import { printable } from './settings-block.js';

export interface Reader {
  source: Source;
  warn: (message: string) => void;
}

type Style = Omit<Span, 'text'>;

/** Chinese and Japanese have no spaces, so a wrapped line in the source gains none. */
const WRAP_WITHOUT_SPACE =
  /(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}，！？])\n(?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])/gu;

function inlinesOf(node: PhrasingContent, style: Style, reader: Reader): (Span | Image)[] {
  const { source, warn } = reader;
  const span = (text: string, more?: Style): Span[] => [
    { ...style, ...more, text: printable(text).replaceAll('\n', ' ') },
  ];
  const inner = (children: PhrasingContent[], more: Style): (Span | Image)[] =>
    children.flatMap((child) => inlinesOf(child, { ...style, ...more }, reader));
  switch (node.type) {
    case 'text':
      return span(node.value.replace(WRAP_WITHOUT_SPACE, ''));
    case 'inlineCode':
      return span(node.value, { code: true });
    case 'strong':
      return inner(node.children, { bold: true });
    case 'emphasis':
      return inner(node.children, { italic: true });
    case 'delete':
      return inner(node.children, { struck: true });
    case 'break':
      return [{ text: '\n' }];
    case 'html':
      return isLineBreak(node.value) ? [{ text: '\n' }] : span(node.value);
    case 'footnoteReference':
      return span(node.label ?? node.identifier, { raised: true });
    case 'link':
    case 'linkReference': {
      const address = addressOf(node, source);
      const link = isSafeLink(address) ? printable(address) : undefined;
      if (!link && hasScheme(address)) return span(typedAs(node, source));
      // A citation's marker keeps its brackets, even where a definition makes it a link.
      const isMarker = node.type === 'linkReference' && /^(\[\d+\])+$/.test(typedAs(node, source));
      return isMarker ? span(typedAs(node, source), { link }) : inner(node.children, { link });
    }
    case 'image':
    case 'imageReference': {
      const address = addressOf(node, source);
      const places = imagePlacesFor(address, source.name);
      if (places.length > 0)
        return [{ kind: 'image', places, caption: printable(node.alt ?? '').replaceAll('\n', ' ') }];
      warn(`The image at ${placeOf(node, source)} is no file in the workspace, so only its text is shown.`);
      return span(node.alt?.trim() ? node.alt : address.slice(0, 200), {
        link: isSafeLink(address) ? address : undefined,
      });
    }
  }
}

export const toInlines = (nodes: PhrasingContent[], reader: Reader): (Span | Image)[] =>
  nodes.flatMap((node) => inlinesOf(node, {}, reader));

/** For headings and cells, which hold no images. */
export function toSpans(nodes: PhrasingContent[], reader: Reader): Span[] {
  return toInlines(nodes, reader).map((inline) => {
    if (!('kind' in inline)) return inline;
    reader.warn(`In ${reader.source.name}, an image in a heading or a table is shown as its text.`);
    return { text: inline.caption };
  });
}
