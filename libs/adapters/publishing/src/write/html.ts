import { type Block, plain, type Span, type Table } from '../source/blocks.js';
import { describeChart } from '../source/chart.js';
import { drawChart, toSvg } from './chart-drawing.js';
import { escapeMarkup } from './markup.js';
import { dataUrl, type Illustrated } from './pictures.js';
import { runsRightToLeft } from './script.js';
import { ACCENT, INK, LINK, MUTED, RULE, TINT } from './theme.js';

const STYLE = `
body{max-width:46rem;margin:0 auto;padding:2rem 1.25rem;font:1rem/1.6 system-ui,sans-serif;color:#${INK};background:#fff;overflow-wrap:break-word}
h1,h2,h3,h4,h5,h6{color:#${ACCENT};line-height:1.25;margin:1.8em 0 .5em;break-after:avoid}
h1.title{font-size:2.3rem;margin:1em 0 .2em}
.subtitle{font-size:1.25rem;margin:0}.subtitle,.byline,figcaption,body>header,body>footer{color:#${MUTED}}
.opening{border-bottom:2px solid #${ACCENT};margin-bottom:1.5rem}
body>header,body>footer,figcaption{font-size:.85rem}body>footer{border-top:1px solid #${RULE};margin-top:3rem;padding-top:.75rem}
a{color:#${LINK}}nav{background:#${TINT};padding:1rem 1.25rem;border-radius:6px}nav a{text-decoration:none}
nav ul{list-style:none;margin:.4rem 0 0;padding:0}.level-2{padding-inline-start:1.25rem}.level-3{padding-inline-start:2.5rem}
li>p{margin:.25em 0}hr{border:0;border-top:1px solid #${RULE};margin:2rem 0}
blockquote{margin:1rem 0;padding:0 1rem;border-inline-start:3px solid #${RULE};color:#${MUTED}}
code{font:.875em ui-monospace,Consolas,monospace;background:#${TINT};padding:.1em .25em;border-radius:3px}
pre{background:#${TINT};padding:.8rem 1rem;border-radius:6px;white-space:pre-wrap;line-height:1.35}pre code{padding:0}
.table{overflow-x:auto;margin:1.25rem 0}table{border-collapse:collapse;width:100%;font-size:.925rem;font-variant-numeric:tabular-nums}
th,td{padding:.4rem .65rem;text-align:start;vertical-align:top;border-bottom:1px solid #${RULE}}
th{background:#${ACCENT};color:#fff;print-color-adjust:exact}th a,th code{color:inherit;background:none}.right{text-align:end}.center{text-align:center}
figure{margin:1.5rem 0;text-align:center;break-inside:avoid}img,svg{max-width:100%;height:auto}
`;
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const TAGS = [
  ['code', 'code'],
  ['bold', 'strong'],
  ['italic', 'em'],
  ['struck', 'del'],
  ['raised', 'sup'],
] as const;

function inline(spans: Span[]): string {
  return spans
    .map((span) => {
      const text = escapeMarkup(span.text).replaceAll('\n', '<br>');
      const styled = TAGS.reduce(
        (inner, [style, tag]) => (span[style] ? `<${tag}>${inner}</${tag}>` : inner),
        text,
      );
      return span.link ? `<a href="${escapeMarkup(span.link)}">${styled}</a>` : styled;
    })
    .join('');
}

const direction = (spans: Span[]): string => (runsRightToLeft(plain(spans)) ? ' dir="rtl"' : '');

function table({ rows, align }: Table): string {
  const [head, ...body] = rows.map((row, index) => {
    const [open, tag] = index === 0 ? ['th scope="col"', 'th'] : ['td', 'td'];
    const cells = row.map(
      ({ spans }, column) =>
        `<${open} class="${align[column] ?? ''}"${direction(spans)}>${inline(spans)}</${tag}>`,
    );
    return `<tr>${cells.join('')}</tr>`;
  });
  return `<div class="table"><table${direction(rows[0]?.[0]?.spans ?? [])}><thead>${head ?? ''}</thead><tbody>\n${body.join('\n')}\n</tbody></table></div>`;
}

const firstSpans = ([first]: Block[] = []): Span[] => (first && 'spans' in first ? first.spans : []);

function blockOf(block: Block, document: Illustrated): string {
  const inner = (blocks: Block[]): string => blocks.map((child) => blockOf(child, document)).join('\n');
  switch (block.kind) {
    case 'heading': {
      const tag = `h${Math.min(6, block.level + (document.title ? 1 : 0))}`;
      return `<${tag} id="${escapeMarkup(block.id)}"${direction(block.spans)}>${inline(block.spans)}</${tag}>`;
    }
    case 'paragraph':
      return `<p dir="auto">${inline(block.spans)}</p>`;
    case 'quote':
      return `<blockquote${direction(firstSpans(block.blocks))}>${inner(block.blocks)}</blockquote>`;
    case 'list': {
      const items = block.items.map((item) => `<li>${inner(item)}</li>`).join('\n');
      const way = direction(firstSpans(block.items[0]));
      return block.start === undefined
        ? `<ul${way}>${items}</ul>`
        : `<ol start="${block.start}"${way}>${items}</ol>`;
    }
    case 'code':
      return `<pre><code>${escapeMarkup(block.text)}</code></pre>`;
    case 'table':
      return table(block);
    case 'chart':
      return `<figure>${toSvg(drawChart(block.chart), describeChart(block.chart))}</figure>`;
    case 'image': {
      const picture = document.pictureOf(block);
      const caption = escapeMarkup(block.caption);
      const image = `<img src="${dataUrl(picture)}" alt="${caption}" width="${Math.round(picture.width / 0.75)}">`;
      return `<figure>${image}${caption && `<figcaption dir="auto">${caption}</figcaption>`}</figure>`;
    }
    case 'rule':
      return '<hr>';
    case 'notes':
      return '';
  }
}

function contentsOf({ contents }: Illustrated): string {
  if (!contents) return '';
  const entries = contents.entries.map(
    ({ id, level, spans }) =>
      `<li class="level-${level}"><a href="#${escapeMarkup(id)}">${escapeMarkup(plain(spans))}</a></li>`,
  );
  return `<nav role="doc-toc" dir="auto"><strong>${escapeMarkup(contents.title)}</strong><ul>\n${entries.join('\n')}\n</ul></nav>`;
}

export function writeHtml(document: Illustrated, name: string): Uint8Array {
  const element = (tag: string, text: string | undefined, style?: string): string =>
    text ? `<${tag}${style ? ` class="${style}"` : ''} dir="auto">${escapeMarkup(text)}</${tag}>` : '';
  const opening =
    element('h1', document.title, 'title') +
    element('p', document.subtitle, 'subtitle') +
    element('p', document.byline, 'byline');
  const lines = [
    '<!doctype html>',
    `<html lang="${escapeMarkup(document.language ?? 'en')}"><head><meta charset="utf-8">`,
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeMarkup(document.title ?? name)}</title><style>${STYLE}</style></head><body>`,
    element('header', document.header),
    '<main>',
    opening && `<div class="opening">${opening}</div>`,
    contentsOf(document),
    ...document.blocks.map((block) => blockOf(block, document)),
    '</main>',
    element('footer', document.footer),
    '</body></html>\n',
  ];
  return Buffer.from(lines.filter(Boolean).join('\n'));
}
