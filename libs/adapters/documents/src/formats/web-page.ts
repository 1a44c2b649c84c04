import { isProbablyReaderable, Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import type { ReadPage } from '#core';
import { PlainWriter } from '../passages/plain-writer.js';
import { oneLine } from '../passages/writer.js';
import { writeHtml } from './html-blocks.js';

/** The little of the DOM that is used here. The services are compiled without its types. */
interface PageElement {
  textContent: string;
  getAttribute(name: string): string | null;
}

interface PageDocument {
  querySelector(selector: string): PageElement | null;
  querySelectorAll(selector: string): PageElement[];
}

const DATES = [
  'meta[property="article:published_time"]',
  '[itemprop="datePublished"]',
  'meta[name="date" i], meta[name="dc.date" i], meta[name="dcterms.date" i]',
  'meta[property="article:modified_time"], [itemprop="dateModified"]',
  'article time[datetime]',
];
/** An "article" with less of the page's text than this is one box among several, as on a list of prices. */
const MIN_ARTICLE_SHARE = 0.4;

function plain(html: string): PlainWriter {
  const writer = new PlainWriter();
  writeHtml(html, writer);
  return writer;
}

/** Only ISO dates are taken: 01/02/2024 could be either of two days. One with no zone keeps only its day. */
function isoDate(value: string | null | undefined): string | undefined {
  const text = value?.trim() ?? '';
  if (!/^\d{4}-\d\d-\d\d/.test(text) || Number.isNaN(Date.parse(text))) return undefined;
  return /T.*(Z|[+-]\d\d:?\d\d)$/.test(text) ? new Date(text).toISOString() : text.slice(0, 10);
}

function statedDate(document: PageDocument): string | undefined {
  const linkedData = document
    .querySelectorAll('script[type="application/ld+json"]')
    .map(({ textContent }) => /"datePublished"\s*:\s*"([^"]+)"/.exec(textContent)?.[1]);
  const tagged = DATES.map((selector) => document.querySelector(selector)).map(
    (element) => element?.getAttribute('content') ?? element?.getAttribute('datetime'),
  );
  return [...linkedData, ...tagged].map(isoDate).find(Boolean);
}

function canonicalOf(document: PageDocument, url: string): string | undefined {
  const href = document.querySelector('link[rel="canonical" i]')?.getAttribute('href');
  const address = href ? URL.parse(href, url) : null;
  return address && /^https?:$/.test(address.protocol) ? address.href : undefined;
}

function articleOf(document: PageDocument): string {
  try {
    return isProbablyReaderable(document)
      ? plain(new Readability(document).parse()?.content ?? '').finish()
      : '';
  } catch {
    return ''; // Readability fails on a page that leaves out its html or body tag, which is allowed.
  }
}

export function readHtmlPage(html: string, url: string): ReadPage {
  const { document } = parseHTML(html) as unknown as { document: PageDocument };
  const body = plain(html);
  const whole = body.finish();
  const title = oneLine(document.querySelector('title')?.textContent ?? '') || (body.firstHeading ?? '');
  const [publishedAt, canonicalUrl] = [statedDate(document), canonicalOf(document, url)];
  // Last, because Readability takes the document apart.
  const article = articleOf(document);
  return {
    title,
    text: article.length > whole.length * MIN_ARTICLE_SHARE ? article : whole,
    ...(publishedAt && { publishedAt }),
    ...(canonicalUrl && { canonicalUrl }),
  };
}
