import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

type Handler = (request: IncomingMessage, response: ServerResponse) => void;

export interface MockServer {
  url: string;
  /** With its port. */
  host: string;
  /** The path and query of each request so far. */
  requests: string[];
  close(): Promise<void>;
}

async function serve(handle: Handler): Promise<MockServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
  };
  return { url: `http://${host}`, host, requests, close };
}

export interface MockPage {
  title: string;
  paragraphs: string[];
  published?: string;
  /** The page's original. On another host, it makes the page a copy. */
  canonical?: string;
}

const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function htmlOf({ title, paragraphs, published, canonical }: MockPage): string {
  return [
    `<!doctype html><html><head><meta charset="utf-8"><title>${escaped(title)}</title>`,
    published && `<meta property="article:published_time" content="${published}">`,
    canonical && `<link rel="canonical" href="${escaped(canonical)}">`,
    `</head><body><article>${paragraphs.map((text) => `<p>${escaped(text)}</p>`).join('\n')}</article></body></html>`,
  ].join('');
}

/** Serves `pages` by path, as they are at each request. Any other path is a 404. */
export async function startMockSite(pages: Record<string, MockPage | Handler>) {
  const server = await serve((request, response) => {
    const page = pages[decodeURI(request.url!.replace(/\?.*/, ''))];
    if (typeof page === 'function') page(request, response);
    else if (page) response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(htmlOf(page));
    else response.writeHead(404).end('Not found');
  });
  return { ...server, pages };
}

export const BRAVE_KEY = 'mock-brave-key';
const BRAVE_PARAMETERS: Record<string, RegExp> = {
  q: /^(?=.{1,400}$)\S+( \S+){0,49}$/,
  count: /^([1-9]|1\d|20)$/,
  offset: /^\d$/,
  result_filter: /^((discussions|faq|infobox|news|query|summarizer|videos|web|locations)(,|$))+$/,
  text_decorations: /^(true|false|0|1)$/,
};

/** Answers as SearXNG at /search and as Brave at /res/v1/web/search, with the site's pages that share a word with the query. */
export async function startMockSearch(site: Awaited<ReturnType<typeof startMockSite>>) {
  const state = {
    /** SearXNG's search.formats. */
    formats: ['html', 'json'],
    /** SearXNG's engines give no answer. */
    enginesDown: false,
    /** `user:password`, where a proxy before SearXNG asks for it. */
    login: '',
    /** This many requests get a 429. */
    limited: 0,
    /** What is left of Brave's monthly quota. */
    quota: 2000,
  };
  const find = (query: string) =>
    Object.entries(site.pages).flatMap(([path, page]) => {
      if (typeof page === 'function') return [];
      const text = [page.title, ...page.paragraphs].join(' ').toLowerCase();
      const isHit = query
        .toLowerCase()
        .split(' ')
        .some((word) => text.includes(word));
      return isHit ? [{ url: site.url + path, ...page, snippet: page.paragraphs[0] }] : [];
    });

  function searxng({ headers }: IncomingMessage, parameters: URLSearchParams): [number, unknown, object?] {
    const [query, format] = [parameters.get('q'), parameters.get('format') ?? 'html'];
    if (state.login && headers.authorization !== `Basic ${btoa(state.login)}`) return [401, 'Unauthorized'];
    if (state.limited-- > 0) return [429, 'Too Many Requests'];
    if (!state.formats.includes(format)) return [403, '<h1>Forbidden</h1>'];
    if (format !== 'json') return [200, '<!doctype html><title>SearXNG</title>'];
    if (!query) return [400, { error: 'No query' }];
    if (/(^| )!!/.test(query)) return [302, '', { location: site.url }];
    const results = (state.enginesDown ? [] : find(query)).map(({ url, title, snippet, published }) => ({
      ...{ url, title, content: snippet, publishedDate: published ?? null, engine: 'mock', score: 1 },
    }));
    return [
      200,
      { query, results, answers: [], unresponsive_engines: state.enginesDown ? [['mock', 'timeout']] : [] },
    ];
  }

  function brave({ headers }: IncomingMessage, parameters: URLSearchParams): [number, unknown, object?] {
    const error = (status: number, code: string) => ({
      type: 'ErrorResponse',
      error: { status, code, detail: code },
    });
    const token = headers['x-subscription-token'];
    const isValid =
      parameters.has('q') && [...parameters].every(([name, value]) => BRAVE_PARAMETERS[name]?.test(value));
    if (!token || !isValid || !['application/json', '*/*'].includes(headers.accept ?? '*/*'))
      return [422, error(422, 'VALIDATION')];
    if (token !== BRAVE_KEY) return [422, error(422, 'SUBSCRIPTION_TOKEN_INVALID')];
    const limits = {
      'x-ratelimit-limit': '1, 2000',
      'x-ratelimit-remaining': `0, ${state.quota}`,
      'x-ratelimit-reset': '0, 1419704',
    };
    if (state.quota === 0) return [429, error(429, 'QUOTA_LIMITED'), limits];
    if (state.limited-- > 0) return [429, error(429, 'RATE_LIMITED'), limits];
    const mark = (text: string) =>
      parameters.get('text_decorations') === 'false' ? text : `<strong>${text}</strong>`;
    const results = find(parameters.get('q')!)
      .slice(0, Number(parameters.get('count') ?? 20))
      .map(({ url, title, snippet, published }) => ({
        url,
        title,
        description: mark(snippet),
        page_age: published,
      }));
    return [
      200,
      { type: 'search', web: results.length > 0 ? { type: 'search', results } : undefined },
      limits,
    ];
  }

  const server = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://mock');
    const service = { '/search': searxng, '/res/v1/web/search': brave }[pathname];
    const [status, body, headers] = service?.(request, searchParams) ?? [404, 'Not found'];
    const isText = typeof body === 'string';
    response.writeHead(status, { 'content-type': isText ? 'text/html' : 'application/json', ...headers });
    response.end(isText ? body : JSON.stringify(body));
  });
  return { ...server, state };
}

/** A site and a search over it. `env` gives a stack SearXNG, and leave to fetch from the site. */
export async function startMockWeb(pages: Record<string, MockPage | Handler>) {
  const site = await startMockSite(pages);
  const search = await startMockSearch(site);
  return {
    site,
    search,
    env: { MUSTERLOG_SEARXNG_URL: search.url, MUSTERLOG_FETCH_ALLOW: site.host },
    braveEnv: { BRAVE_API_KEY: BRAVE_KEY, BRAVE_BASE_URL: search.url, MUSTERLOG_FETCH_ALLOW: site.host },
    close: () => Promise.all([site.close(), search.close()]),
  };
}
