import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream';

export interface HttpRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array | AsyncIterable<Uint8Array>;
  signal?: AbortSignal;
}

const SILENCE_MS = 300_000;

/** Resolves once the answer begins. `fetch` would cost a short command more than all else that it does. */
export function httpRequest(url: string, { body, ...options }: HttpRequest): Promise<IncomingMessage> {
  // An `import` of these reads each of their exports, and one of those loads all of `fetch`.
  const http = url.startsWith('https:')
    ? process.getBuiltinModule('node:https')
    : process.getBuiltinModule('node:http');
  return new Promise((resolve, reject) => {
    const request = http.request(url, { ...options, timeout: SILENCE_MS }, resolve);
    request.on('error', reject).on('timeout', () => request.destroy(new Error('it fell silent')));
    if (typeof body !== 'object' || !(Symbol.asyncIterator in body)) request.end(body);
    else pipeline(body, request, (error) => error && reject(error));
  });
}
