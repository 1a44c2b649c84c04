import type { LookupAddress } from 'node:dns';
import { once } from 'node:events';
import type { Response } from 'undici';
import { WebError, type FetchedPage } from '#core';
import { SOURCE_LIMITS } from '#domain';
import type { AddressGuard } from './address-guard.js';
import { bodyWithin, causeOf, either, USER_AGENT } from './exchange.js';

export interface FetchLimits {
  /** After decompression. */
  bytes: number;
  /** For the whole fetch, with its lookups and redirects. */
  seconds: number;
  redirects: number;
}

const HEADERS = {
  'user-agent': USER_AGENT,
  accept: 'text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.5',
};
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const TURNED_AWAY = new Set([401, 402, 403, 406, 407, 429, 451]);

function checked(address: string, base?: URL): URL {
  if (!URL.canParse(address, base?.href)) throw new WebError('refused', 'The address is not a URL.');
  const url = Object.assign(new URL(address, base), { hash: '' });
  if (url.protocol !== 'http:' && url.protocol !== 'https:')
    throw new WebError('refused', 'Only http and https addresses are fetched.');
  if (url.username || url.password)
    throw new WebError('refused', 'An address with a user name or a password is not fetched.');
  if (url.href.length > SOURCE_LIMITS.urlLength)
    throw new WebError('refused', `A URL may have ${SOURCE_LIMITS.urlLength} characters.`);
  return url;
}

async function pageOf(response: Response, url: URL, limits: FetchLimits): Promise<FetchedPage> {
  const { status, headers } = response;
  if (TURNED_AWAY.has(status))
    throw new WebError(
      'blocked',
      `The site turned the request away (HTTP ${status}). Look for another source.`,
    );
  if (!response.ok) throw new WebError('dead', `The site answered HTTP ${status}.`);
  const isTooLarge = Number(headers.get('content-length')) > limits.bytes;
  const content = isTooLarge ? undefined : await bodyWithin(response, limits.bytes);
  if (!content) throw new WebError('unreadable', `The page is larger than ${limits.bytes / 1024 ** 2} MB.`);
  return { finalUrl: url.href, contentType: headers.get('content-type') ?? '', content };
}

/** Connects to the very addresses that were judged, so a second DNS answer cannot change the outcome. */
async function visit(
  url: URL,
  addresses: LookupAddress[],
  limits: FetchLimits,
  signal: AbortSignal,
): Promise<FetchedPage | URL> {
  const { Agent, fetch } = await import('undici');
  const dispatcher = new Agent({
    connect: { autoSelectFamily: true, lookup: (_host, _options, done) => done(null, addresses) },
  });
  try {
    const response = await fetch(url, { dispatcher, signal, headers: HEADERS, redirect: 'manual' });
    const location = REDIRECTS.has(response.status) ? response.headers.get('location') : null;
    // A header comes as Latin-1, and sites write UTF-8 in this one.
    return location === null
      ? await pageOf(response, url, limits)
      : checked(Buffer.from(location, 'latin1').toString(), url);
  } finally {
    await dispatcher.destroy();
  }
}

export async function fetchPage(
  address: string,
  guard: AddressGuard,
  limits: FetchLimits,
  options: { allowedHosts?: readonly string[]; signal?: AbortSignal } = {},
): Promise<FetchedPage> {
  const timeout = AbortSignal.timeout(limits.seconds * 1000);
  const signal = either(timeout, options.signal);
  let url = checked(address);
  try {
    for (let redirects = 0; redirects <= limits.redirects; redirects++) {
      signal.throwIfAborted();
      // A lookup cannot be cancelled, only left behind.
      const addresses = await Promise.race([
        guard.addressesFor(url, options.allowedHosts ?? []),
        once(signal, 'abort').then(() => []),
      ]);
      signal.throwIfAborted();
      const reached = await visit(url, addresses, limits, signal);
      if (!(reached instanceof URL)) return reached;
      url = reached;
    }
  } catch (error) {
    if (error instanceof WebError) throw error;
    if (options.signal?.aborted) throw new WebError('stopped', 'The fetch was stopped.');
    if (timeout.aborted)
      throw new WebError('dead', `The page did not arrive within ${limits.seconds} seconds.`);
    throw new WebError('dead', `${url.host} could not be reached (${causeOf(error)}).`);
  }
  throw new WebError('dead', `The page redirects more than ${limits.redirects} times.`);
}
