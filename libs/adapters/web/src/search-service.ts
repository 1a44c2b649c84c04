import type { Headers } from 'undici';
import { WebError, type SearchResult } from '#core';
import { bodyWithin, causeOf, either, USER_AGENT } from './exchange.js';

export const RESULTS = 10;
const SECONDS = 20;
const MAX_BYTES = 5 * 1024 ** 2;

export interface SearchService {
  /** What is wrong with its settings. */
  problem?: string;
  search(query: string, signal?: AbortSignal): Promise<SearchResult[]>;
}

export interface Answer {
  status: number;
  headers: Headers;
  /** Undefined where the body is not JSON. */
  json: unknown;
}

export function failSearch(message: string): never {
  throw new WebError('search', message);
}

export function urlProblem(setting: string, value: string): string | undefined {
  return /^https?:\/\//i.test(value) && URL.canParse(value)
    ? undefined
    : `${setting} must be a URL that starts with http:// or https://.`;
}

function jsonOf(body: Buffer | undefined): unknown {
  try {
    return JSON.parse(body?.toString() ?? '');
  } catch {
    return undefined;
  }
}

/** The owner chose this address, so the address rule does not apply. No redirect is followed: it would carry the key. */
export async function ask(
  service: { name: string; setting: string },
  url: URL,
  headers: Record<string, string>,
  signal?: AbortSignal,
): Promise<Answer> {
  const { fetch } = await import('undici');
  const timeout = AbortSignal.timeout(SECONDS * 1000);
  try {
    const response = await fetch(url, {
      headers: { 'user-agent': USER_AGENT, accept: 'application/json', ...headers },
      redirect: 'manual',
      signal: either(timeout, signal),
    });
    return {
      status: response.status,
      headers: response.headers,
      json: jsonOf(await bodyWithin(response, MAX_BYTES)),
    };
  } catch (error) {
    if (signal?.aborted) throw new WebError('stopped', 'The search was stopped.');
    const cause = timeout.aborted ? `no answer in ${SECONDS} seconds` : causeOf(error);
    return failSearch(
      `${service.name} could not be reached (${cause}). If this lasts, check ${service.setting}.`,
    );
  }
}
