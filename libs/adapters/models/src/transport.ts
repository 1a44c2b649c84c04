import { fetch, getGlobalDispatcher } from 'undici';
import { holdsError, ProviderError, ReplyFailure } from './failures.js';
import { parseJson } from './json.js';
import type { Endpoint } from './providers.js';

/** Our own limit is on silence, so the SDKs' limit on a whole request is put out of reach. */
const NO_DEADLINE = 2 ** 31 - 1;

/** What both SDKs are given. Node's own fetch would end any silence at five minutes. */
export function clientOptions({ baseUrl, idleMs }: Endpoint) {
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) =>
      dispatch({ ...options, headersTimeout: idleMs, bodyTimeout: idleMs }, handler),
  );
  // Following a redirect would hand the conversation to a host that the user did not name.
  const patientFetch: typeof fetch = (url, init) => fetch(url, { ...init, dispatcher, redirect: 'manual' });
  return {
    baseURL: baseUrl,
    maxRetries: 0,
    timeout: NO_DEADLINE,
    logLevel: 'off' as const,
    fetch: patientFetch as unknown as typeof globalThis.fetch,
  };
}

/** The events of a response. An HTTP 200 that is a document is an error, or comes from the wrong server. */
export async function eventsOf<Events>(
  pending: { withResponse(): Promise<{ data: Events; response: Response }> },
  { urlSetting }: Endpoint,
): Promise<Events> {
  const { data, response } = await pending.withResponse();
  if (!/\/(json|html)\b/.test(response.headers.get('content-type') ?? '')) return data;
  const body = parseJson(await response.text());
  if (holdsError(body)) throw new ProviderError(body, response.status, response.headers);
  throw new ReplyFailure(
    'configuration',
    `The server answered with a document instead of a stream. Check that ${urlSetting} is the address of its API.`,
  );
}
