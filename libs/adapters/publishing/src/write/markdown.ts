import path from 'node:path';
import type { Nodes } from 'mdast';
import type { DocumentFile } from '#core';
import { plain } from '../source/blocks.js';
import { describeChart, parseChart } from '../source/chart.js';
import { markedFormula } from '../source/formula.js';
import {
  addressOf,
  hasScheme,
  imagePlacesFor,
  isLineBreak,
  isSafeLink,
  placeOf,
  rangeOf,
  type Source,
  typedAs,
} from '../source/parse-source.js';
import { drawChart, toSvg } from './chart-drawing.js';
import type { Illustrated } from './pictures.js';

const asText = (text: string): string => text.replace(/[\\`*_[\]<|~#]|&(?=\w+;)/g, '\\$&');
/** Opens no tag and makes no link, and leaves a marker such as [1] as it is. */
const defused = (text: string): string => text.replace(/[\\<`]|(?<=\])[(:]/g, '\\$&');
const asAddress = (file: string): string =>
  encodeURI(file).replace(/[()#?]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

/** Rewrites only the nodes that need it. A serialiser would put backslashes into the rest, such as before [1]. */
class Rewriter {
  readonly charts: DocumentFile[] = [];
  private titleToDrop: boolean;

  constructor(
    private readonly document: Illustrated,
    private readonly output: path.ParsedPath,
  ) {
    this.titleToDrop = document.headings.firstIsTitle;
  }

  rewrite(node: Nodes, source: Source): string {
    switch (node.type) {
      case 'yaml':
        return '';
      case 'heading':
        return this.heading(node.depth, this.inside(node, source, true));
      case 'html':
        return isLineBreak(node.value) ? node.value : defused(typedAs(node, source));
      case 'definition':
      case 'link':
        return hasScheme(node.url) && !isSafeLink(node.url)
          ? defused(typedAs(node, source))
          : this.inside(node, source);
      case 'image':
      case 'imageReference':
        return this.image(node.alt ?? '', addressOf(node, source), source);
      case 'code':
        if (node.lang?.toLowerCase() === 'chart') return this.chart(node.value, placeOf(node, source));
        return node.lang?.toLowerCase() === 'notes' ? '' : typedAs(node, source);
      case 'tableCell':
        return this.cell(node.children, this.inside(node, source), source);
      default:
        return this.inside(node, source);
    }
  }

  private inside(node: Nodes, source: Source, childrenOnly = false): string {
    const children: Nodes[] = 'children' in node ? node.children : [];
    let [at, end] = rangeOf(node);
    if (childrenOnly)
      [at, end] = [children[0]?.position?.start.offset ?? end, children.at(-1)?.position?.end.offset ?? end];
    // Addresses that GFM finds after parsing have no position, and are plain text to us.
    let text = '';
    for (const child of children.filter(({ position }) => position)) {
      const [start, next] = rangeOf(child);
      text += source.text.slice(at, start) + this.rewrite(child, source);
      at = next;
    }
    return text + source.text.slice(at, end);
  }

  private heading(depth: number, text: string): string {
    if (text === '') return '';
    if (this.titleToDrop) {
      this.titleToDrop = false;
      return '';
    }
    const level = depth - this.document.headings.raisedBy + (this.document.title ? 1 : 0);
    return `${'#'.repeat(Math.min(6, level))} ${text.replaceAll('\n', ' ')}`;
  }

  private cell(children: Nodes[], text: string, source: Source): string {
    const marked = children.find(
      (child) => child.type === 'inlineCode' && markedFormula(child.value, source.name),
    );
    if (!marked) return text;
    const typed = typedAs(marked, source);
    return children.length > 1
      ? text.replace(` ${typed}`, '').replace(typed, '')
      : text.replace(/fx\s*:\s*=?\s*/i, '=');
  }

  private image(caption: string, address: string, source: Source): string {
    const places = imagePlacesFor(address, source.name);
    if (places.length === 0)
      return isSafeLink(address)
        ? `[${asText(caption || address)}](<${address.replace(/[<>\s]/g, encodeURIComponent)}>)`
        : asText(caption);
    const picture = this.document.pictureOf({ kind: 'image', places, caption });
    return `![${asText(caption)}](${asAddress(path.posix.relative(`/${this.output.dir}`, `/${picture.path}`))})`;
  }

  private chart(settings: string, where: string): string {
    const chart = parseChart(settings, where);
    const file = `${this.output.name}-chart-${this.charts.length + 1}.svg`;
    const description = describeChart(chart);
    this.charts.push({
      name: path.posix.join(this.output.dir, file),
      content: Buffer.from(toSvg(drawChart(chart), description)),
    });
    return `![${asText(description)}](${asAddress(file)})`;
  }
}

function contentsOf({ contents }: Illustrated): string | undefined {
  if (!contents) return undefined;
  let depth = -1;
  const entries = contents.entries.map(({ level, spans, id }) => {
    depth = Math.min(depth + 1, level - 1);
    return `${'  '.repeat(depth)}- [${asText(plain(spans))}](#${id})`;
  });
  // The rule keeps a list at the start of the text from joining this one.
  return `**${asText(contents.title)}**\n\n${entries.join('\n')}\n\n---`;
}

/** The document, and an SVG file beside it for each chart. */
export function writeMarkdown(document: Illustrated, name: string): DocumentFile[] {
  const rewriter = new Rewriter(document, path.posix.parse(name.replace(/^\/workspace\//, '')));
  const { title, subtitle, byline, header, footer } = document;
  const parts = [
    title && `# ${asText(title)}`,
    subtitle && `**${asText(subtitle)}**`,
    ...[byline, header].map((line) => line && `_${asText(line)}_`),
    contentsOf(document),
    ...document.sources.map((source) => rewriter.rewrite(source.tree, source).replace(/^\n+/, '').trimEnd()),
    footer && `---\n\n_${asText(footer)}_`,
  ];
  return [{ name, content: Buffer.from(`${parts.filter(Boolean).join('\n\n')}\n`) }, ...rewriter.charts];
}
