import type { ReadPage } from '#core';
import { decode } from './formats/decode.js';
import type { Source } from './formats/source.js';
import { CONTENT_LIMITS, type ContentLimits } from './limits.js';
import { bufferOf } from './parse-file.js';
import { tooMuchText } from './passages/passage-writer.js';
import { PlainWriter } from './passages/plain-writer.js';
import { oneLine } from './passages/writer.js';
import { asRefusal, Refusal } from './refusal.js';
import { holdsPdf, signatureOf, startsLikeHtml } from './signature.js';

export interface FetchedPage {
  url: string;
  contentType: string;
  content: Uint8Array;
}

const MAX_TITLE = 300;
const TEXT = /^text\/|[/+](json|xml|yaml|x-ndjson|javascript)$/;

async function read({ url, contentType, content }: FetchedPage, limits: ContentLimits): Promise<ReadPage> {
  const bytes = bufferOf(content);
  const writer = new PlainWriter();
  const source: Source = { bytes, writer, limits, warn: () => undefined, progress: () => undefined };
  const type = contentType.split(/[;,]/)[0]?.trim().toLowerCase() ?? '';
  if (signatureOf(bytes) === 'pdf' || (type === 'application/pdf' && holdsPdf(bytes))) {
    const { title = '', date } = await (await import('./formats/pdf.js')).read(source);
    return { title, text: writer.finish(), ...(date && { publishedAt: date.toISOString() }) };
  }
  const { declaredEncoding } = await import('./formats/html.js');
  const charset = /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1];
  if (/^(text\/html|application\/xhtml\+xml)$/.test(type) || (!TEXT.test(type) && startsLikeHtml(bytes))) {
    const html = await decode(source, declaredEncoding(bytes, charset));
    return (await import('./formats/web-page.js')).readHtmlPage(html, url);
  }
  if (!TEXT.test(type) && type !== '' && type !== 'application/octet-stream') {
    throw new Refusal(
      'unsupported',
      `The page is ${type.slice(0, 100)}. Only HTML, PDF, JSON and text can be read.`,
    );
  }
  return { title: '', text: (await decode(source, charset && declaredEncoding(bytes, charset))).trim() };
}

/** Parses in this process, with no cap on time or memory. A page with no title gets its address. Throws `Refusal`. */
export async function parsePage(
  fetched: FetchedPage,
  limits: ContentLimits = CONTENT_LIMITS,
): Promise<ReadPage> {
  const page = await read(fetched, limits).catch((error: unknown) => {
    throw asRefusal(error);
  });
  if (!page.text)
    throw new Refusal('empty', 'The page has no text. It may need JavaScript, which is not run.');
  if (page.text.length > limits.maxCharacters) throw tooMuchText(limits.maxCharacters);
  return { ...page, title: (oneLine(page.title) || fetched.url).slice(0, MAX_TITLE).toWellFormed() };
}
