import { setTimeout as delay } from 'node:timers/promises';
import {
  isJSONRPCRequest,
  StreamableHTTPClientTransport,
  type FetchLike,
} from '@modelcontextprotocol/client';
import { fetch, getGlobalDispatcher, type RequestInit } from 'undici';
import { rootOf } from '../json.js';
import type { Address } from '../settings/server.js';
import { LARGEST_MESSAGE, TOO_LARGE, type Link } from './link.js';

/** The code of the error that stands in for an answer which can no longer come. No server would choose it. */
export const ANSWER_LOST = -(2 ** 31);
const FAREWELL_MS = 2000;
/** A server may close a kept connection just as it is used again. Anything but a call is then sent once more. */
const CONNECTION_CLOSED = /^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/;

/** Node's own fetch would end a call that is silent for five minutes. */
function patientFetch(onTooLarge: () => void): FetchLike {
  const untimed = { headersTimeout: 0, bodyTimeout: 0 };
  const dispatcher = getGlobalDispatcher().compose(
    (next) => (options, handler) => next({ ...options, ...untimed }, handler),
  );
  return async (url, init) => {
    const response = await fetch(url, { ...(init as RequestInit), dispatcher });
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length;
        if (bytes > LARGEST_MESSAGE) onTooLarge();
        else stream.enqueue(chunk);
      },
    });
    const { status, statusText, headers, body } = response;
    return new Response(body?.pipeThrough(counter), { status, statusText, headers: [...headers] });
  };
}

/** The Streamable HTTP transport. It may resume a call's stream, but never sends the call again. */
export class HttpLink extends StreamableHTTPClientTransport implements Link {
  ending: string | undefined;

  constructor({ url, headers }: Address) {
    super(new URL(url), { requestInit: { headers }, fetch: patientFetch(() => this.#overflow()) });
  }

  override async send(
    ...[message, options]: Parameters<StreamableHTTPClientTransport['send']>
  ): Promise<void> {
    // Left to itself, the SDK would wait for ever on a stream that ended without its answer.
    const onRequestStreamEnd = (): void => {
      const error = { code: ANSWER_LOST, message: 'the connection ended before the answer came' };
      // A request that has had its answer is no longer waiting, so this is then passed over.
      if (isJSONRPCRequest(message)) this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    };
    const sending = (): Promise<void> => super.send(message, { ...options, onRequestStreamEnd });
    await sending().catch((error: unknown) => {
      const isCall = isJSONRPCRequest(message) && message.method === 'tools/call';
      if (isCall || !CONNECTION_CLOSED.test(String(rootOf(error).code))) throw error;
      return sending();
    });
  }

  override async close(): Promise<void> {
    const farewell = this.terminateSession().catch(() => undefined);
    await Promise.race([farewell, delay(FAREWELL_MS, undefined, { ref: false })]);
    await super.close();
  }

  #overflow(): void {
    if (this.ending) return;
    this.ending = TOO_LARGE;
    void this.close();
  }
}
