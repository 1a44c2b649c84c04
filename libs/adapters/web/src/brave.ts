import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { ask, failSearch, RESULTS, urlProblem, type Answer, type SearchService } from './search-service.js';

const SERVICE = { name: 'Brave Search', setting: 'BRAVE_BASE_URL' };
const TRIES = 5;
const LONGEST_WAIT_SECONDS = 5;

const text = z.string().nullish();
const resultSchema = z.object({ url: z.string(), title: text, description: text, page_age: text });
/** `web` is left out where nothing was found. */
const answerSchema = z.object({
  type: z.literal('search'),
  web: z.object({ results: z.array(resultSchema) }).nullish(),
});
const errorSchema = z.object({ error: z.object({ code: z.string() }) });

/** Brave lists its windows side by side, a second and a month. One with a limit of 0 has no limit. */
function secondsToWait({ headers }: Answer): number {
  const [limits = [], left = [], resets = []] = ['limit', 'remaining', 'reset'].map(
    (name) => headers.get(`x-ratelimit-${name}`)?.split(',').map(Number) ?? [],
  );
  const spent = resets.filter((_, window) => left[window] === 0 && limits[window] !== 0);
  return spent.length > 0 ? Math.max(...spent) : 1;
}

function failureOf(answer: Answer): string {
  const { status, json } = answer;
  const code = errorSchema.safeParse(json).data?.error.code.slice(0, 60);
  const cause = [`HTTP ${status}`, code].filter(Boolean).join(', ');
  if (code === 'SUBSCRIPTION_TOKEN_INVALID' || status === 401 || status === 403)
    return `Brave Search refused the key (${cause}). Check BRAVE_API_KEY.`;
  if (status === 402 || (status === 429 && secondsToWait(answer) > LONGEST_WAIT_SECONDS))
    return `The quota of the plan behind BRAVE_API_KEY is used up (${cause}). Searching again will not help.`;
  if (status === 429) return `Brave Search is limiting requests (${cause}). Try again in a moment.`;
  return `Brave Search gave no results (${cause}). If this lasts, check BRAVE_API_KEY and ${SERVICE.setting}.`;
}

export function brave(key: string, base = 'https://api.search.brave.com'): SearchService {
  return {
    problem: /^[!-~]+$/.test(key)
      ? urlProblem(SERVICE.setting, base)
      : 'BRAVE_API_KEY holds characters that no key has.',
    async search(query, signal) {
      const url = new URL(`${base.replace(/(\/res\/v1)?\/*$/, '')}/res/v1/web/search`);
      const parameters = {
        q: query,
        count: String(RESULTS),
        result_filter: 'web',
        text_decorations: 'false',
      };
      url.search = new URLSearchParams(parameters).toString();
      for (let tries = 1; ; tries++) {
        const answer = await ask(SERVICE, url, { 'x-subscription-token': key }, signal);
        const found = answerSchema.safeParse(answer.json).data;
        if (answer.status === 200 && found) {
          return (found.web?.results ?? []).map(({ url, title, description, page_age }) => ({
            url,
            title: title ?? '',
            snippet: description ?? '',
            published: page_age ?? undefined,
          }));
        }
        const seconds = secondsToWait(answer);
        if (answer.status !== 429 || tries === TRIES || !(seconds <= LONGEST_WAIT_SECONDS))
          failSearch(failureOf(answer));
        // Some plans allow one request a second, and researchers search side by side. A stop shows at the next try.
        await delay(seconds * 1000 * (1 + Math.random()), undefined, { signal }).catch(() => undefined);
      }
    },
  };
}
