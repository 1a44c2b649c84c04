import type { Readable } from 'node:stream';
import { request } from 'undici';
import { holdsError, ProviderError, ReplyFailure } from './failures.js';
import { parseJson } from './json.js';
import type { Endpoint } from './providers.js';

/** Our own limit is on silence, so the SDKs' limit on a whole request is put out of reach. */
const NO_DEADLINE = 2 ** 31 - 1;

/** An SDK stops reading at the last event. The rest is let through unread, so that the connection can be used again. */
async function* chunksOf(body: Readable): AsyncIterable<Uint8Array> {
  try {
    yield* body.iterator({ destroyOnReturn: false });
  } finally {
    body.on('error', () => undefined).resume();
  }
}

/**
 * As much of `fetch` as the SDKs use, without its web streams, which cost more than the rest of a call. It follows no
 * redirect, which would hand the conversation to a host that the user did not name.
 */
function fetchWithin(idleMs: number) {
  return async (
    url: string,
    { method = 'GET', headers, body, signal }: RequestInit,
  ): Promise<Partial<Response>> => {
    const sent = { method, headers: Object.fromEntries(new Headers(headers)), body: body as string, signal };
    const answer = await request(url, { ...sent, headersTimeout: idleMs, bodyTimeout: idleMs });
    const status = answer.statusCode;
    return {
      ...{ url, status, ok: status >= 200 && status < 300 },
      headers: new Headers(answer.headers as Record<string, string>),
      body: chunksOf(answer.body) as unknown as Response['body'],
      text: () => answer.body.text(),
      json: () => answer.body.json(),
    };
  };
}

/** What both SDKs are given. Node's own fetch would end any silence at five minutes. */
export function clientOptions({ baseUrl, idleMs }: Endpoint) {
  return {
    baseURL: baseUrl,
    maxRetries: 0,
    timeout: NO_DEADLINE,
    logLevel: 'off' as const,
    fetch: fetchWithin(idleMs) as unknown as typeof fetch,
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
