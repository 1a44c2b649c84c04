import type { WebSocket } from 'ws';
import { errorFrom, MusterlogError, unreachable, type GatewayFault, rateLimited } from './errors.js';
import { DOCUMENTS, type Operations } from './generated/operations.js';
import { Patience } from './patience.js';
import type { Data, Transport, Variables } from './transport.js';

const PING_MS = 15_000;
const FORBIDDEN = 4403;
/** A subscription that lasted this long was working, even if it had nothing to say. */
const SOUND_MS = 5000;

function explain(url: string, error: unknown): MusterlogError {
  if (error instanceof MusterlogError) return error;
  if (Array.isArray(error)) return errorFrom(error as GatewayFault[]);
  const { code, reason } = error as { code?: unknown; reason?: unknown };
  const seconds = /^Retry-After: (\d+)$/.exec(String(reason))?.[1];
  if (seconds !== undefined) return rateLimited(Number(seconds));
  return code === FORBIDDEN
    ? new MusterlogError('UNAUTHENTICATED', 'The gateway did not accept the token.')
    : unreachable(url, error);
}

async function openSocket({ url, authorization, options }: Transport, connected: () => void) {
  const [{ createClient }, ws] = await Promise.all([import('graphql-ws/client'), import('ws')]);
  let socket: WebSocket | undefined;
  let silence: NodeJS.Timeout | undefined;
  const client = createClient({
    url: `${url.replace(/^http/, 'ws')}/graphql`,
    webSocketImpl: class extends ws.WebSocket {
      constructor(address: string, protocol: string) {
        super(address, protocol, { handshakeTimeout: PING_MS });
        remember(this);
      }
    },
    connectionParams: { authorization, channel: options.channel },
    connectionAckWaitTimeout: PING_MS,
    // The library would subscribe again from the first cursor, and not from the latest.
    retryAttempts: 0,
    keepAlive: PING_MS,
    on: {
      connected,
      ping(received) {
        if (!received) silence = setTimeout(close, PING_MS);
      },
      pong(received) {
        if (received) clearTimeout(silence);
      },
    },
  });
  function remember(made: WebSocket) {
    socket = made;
  }
  /** It does not wait for the gateway, which may be gone. */
  function close() {
    clearTimeout(silence);
    socket?.terminate();
  }
  return { client, close };
}

/**
 * Follows a subscription on a socket of its own, which closes when the iteration ends. `variables` is asked again
 * at each reconnection, so that it can name the latest cursor.
 */
export async function* subscribe<Name extends keyof Operations>(
  transport: Transport,
  name: Name,
  variables: () => Variables<Name>,
  signal?: AbortSignal,
): AsyncGenerator<Data<Name>, never> {
  const patience = new Patience(transport.options, signal);
  for (;;) {
    let connectedAt = Infinity;
    let failure: unknown = new Error('it ended the subscription');
    const { client, close } = await openSocket(transport, () => (connectedAt = performance.now()));
    signal?.throwIfAborted();
    const results = client.iterate<Data<Name>>({ query: DOCUMENTS[name], variables: variables() });
    const end = () => void results.return?.();
    signal?.addEventListener('abort', end);
    try {
      for await (const { data, errors = [] } of results) {
        if (errors.length > 0 || !data) throw errorFrom(errors);
        patience.reset();
        yield data;
      }
    } catch (error) {
      failure = error;
    } finally {
      signal?.removeEventListener('abort', end);
      close();
    }
    if (performance.now() - connectedAt > SOUND_MS) patience.reset();
    await patience.bear(explain(transport.url, failure));
  }
}
