import { unescape } from 'node:querystring';
import { z } from 'zod';
import { ask, failSearch, urlProblem, type SearchService } from './search-service.js';

const SERVICE = { name: 'SearXNG', setting: 'MUSTERLOG_SEARXNG_URL' };
const text = z.string().nullish();
const answerSchema = z.object({
  results: z.array(z.object({ url: text, title: text, content: text, publishedDate: text })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

const REFUSALS: Record<number, string> = {
  401: `SearXNG wants a user name and a password (HTTP 401). Put them in ${SERVICE.setting}.`,
  403: 'SearXNG refused to answer in JSON (HTTP 403). Add json to search.formats in its settings.yml.',
  429: 'SearXNG is limiting requests (HTTP 429). Try again later. If this lasts, switch off server.limiter in its settings.yml.',
};

export function searxng(base: string): SearchService {
  return {
    problem: urlProblem(SERVICE.setting, base),
    async search(query, signal) {
      const { origin, pathname, username, password } = new URL(base);
      const url = new URL(`${origin}${pathname.replace(/(\/search)?\/*$/, '')}/search`);
      // A word that starts with !! would make SearXNG redirect to another site.
      url.search = new URLSearchParams({ q: query.replace(/(^|\s)!!+/g, '$1'), format: 'json' }).toString();
      const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
      const { status, json } = await ask(
        SERVICE,
        url,
        username ? { authorization: `Basic ${login}` } : {},
        signal,
      );

      const answer = answerSchema.safeParse(json).data;
      if (status !== 200 || !answer)
        failSearch(
          REFUSALS[status] ?? `SearXNG gave no results in JSON (HTTP ${status}). Check ${SERVICE.setting}.`,
        );
      const silent = answer.unresponsive_engines.map((engine) => engine.join(': ')).join('; ');
      if (answer.results.length === 0 && silent)
        failSearch(
          `SearXNG found nothing, but some of its engines failed (${silent.slice(0, 300)}). Try again later.`,
        );
      return answer.results.map(({ url, title, content, publishedDate }) => ({
        url: url ?? '',
        title: title ?? '',
        snippet: content ?? '',
        published: publishedDate ?? undefined,
      }));
    },
  };
}
