import { lookup } from 'node:dns/promises';
import { WebError, type SearchResult, type Web } from '#core';
import { SOURCE_LIMITS, tidyLine } from '#domain';
import { AddressGuard, type Resolver, type Settings } from './address-guard.js';
import { brave } from './brave.js';
import { fetchPage, type FetchLimits } from './fetch-page.js';
import { failSearch, RESULTS, type SearchService } from './search-service.js';
import { searxng } from './searxng.js';

const LIMITS: FetchLimits = { bytes: 20 * 1024 ** 2, seconds: 30, redirects: 5 };
const NO_SEARCH =
  'Web search is not set up. Set MUSTERLOG_SEARXNG_URL to the address of a SearXNG server, or BRAVE_API_KEY to a key for Brave Search.';

/** SearXNG comes first, since it costs nothing. */
function servicesOf(env: Settings): SearchService[] {
  const [url, key, base] = [env.MUSTERLOG_SEARXNG_URL, env.BRAVE_API_KEY, env.BRAVE_BASE_URL].map(
    (value) => value?.trim() || undefined,
  );
  return [...(url ? [searxng(url)] : []), ...(key ? [brave(key, base)] : [])];
}

function tidied(results: SearchResult[]): SearchResult[] {
  return results
    .filter(({ url }) => /^https?:\/\/\S+$/i.test(url) && url.length <= SOURCE_LIMITS.urlLength)
    .slice(0, RESULTS)
    .map(({ url, title, snippet, published }) => ({
      url,
      title: tidyLine(title, 200),
      snippet: tidyLine(snippet, 500),
      published: published && tidyLine(published, 30),
    }));
}

export function createWeb(
  env: Settings,
  options: { limits?: Partial<FetchLimits>; resolve?: Resolver } = {},
): Web {
  const services = servicesOf(env);
  const guard = new AddressGuard(env, options.resolve ?? ((host) => lookup(host, { all: true })));
  const problem = services.length === 0 ? NO_SEARCH : services.find((service) => service.problem)?.problem;
  return {
    searchProblem: () => problem,
    fetch: (url, request) => fetchPage(url, guard, { ...LIMITS, ...options.limits }, request),
    async search(typed, { signal } = {}) {
      if (problem) failSearch(problem);
      const query = tidyLine(typed);
      // Brave's limits, kept for both so that a query means the same everywhere.
      if (query === '' || query.length > 400 || query.split(' ').length > 50)
        failSearch('A query has from 1 to 50 words, and at most 400 characters.');
      const failures: string[] = [];
      for (const service of services) {
        try {
          return tidied(await service.search(query, signal));
        } catch (error) {
          if (!(error instanceof WebError) || error.code !== 'search') throw error;
          failures.push(error.message);
        }
      }
      return failSearch(failures.join(' '));
    },
  };
}
