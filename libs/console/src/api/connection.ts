import { createClient as createSocket, type Client as Socket } from 'graphql-ws';
import { cacheExchange, Client, fetchExchange, mapExchange, subscriptionExchange } from 'urql';
import { codeOf } from './problems';
import { credentials, signOut } from './session';
import { createStore } from './store';

const PING_MS = 10_000;
const FORBIDDEN = 4403;

/** `number` counts the sockets that have been opened, so that a new one is seen even if no render fell in between. */
export const connection = createStore<{ state: 'connecting' | 'online' | 'offline'; number: number }>({
  state: 'connecting',
  number: 0,
});

export const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

let socket: Socket | undefined;

/** Opens the one socket, and opens it again whenever it is lost. */
export function connect(): void {
  let unanswered: number | undefined;
  socket = createSocket({
    url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
    connectionParams: { ...credentials(), channel: 'console' },
    lazy: false,
    keepAlive: PING_MS,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: (retries) => pause(Math.min(250 * 2 ** retries, 3000) * (0.75 + Math.random() / 2)),
    // The library gives up after some close codes, such as that for a fault in the server.
    onNonLazyError: () => void pause(3000).then(connect),
    on: {
      connected: () => connection.set({ state: 'online', number: connection.get().number + 1 }),
      closed(event) {
        clearTimeout(unanswered);
        if ((event as CloseEvent).code === FORBIDDEN) signOut();
        else connection.set({ ...connection.get(), state: 'offline' });
      },
      // After a laptop's sleep, a socket can be dead without having closed.
      ping(received) {
        if (!received) unanswered = setTimeout(() => socket?.terminate(), PING_MS);
      },
      pong: () => clearTimeout(unanswered),
    },
  });
}

export const client = new Client({
  url: '/graphql',
  preferGetMethod: false,
  requestPolicy: 'cache-and-network',
  fetchOptions: () => ({ headers: credentials() }),
  exchanges: [
    mapExchange({
      onError(error) {
        if (codeOf(error) === 'UNAUTHENTICATED') signOut();
      },
    }),
    cacheExchange,
    fetchExchange,
    subscriptionExchange({
      forwardSubscription: ({ query = '', variables }) => ({
        subscribe: (sink) => ({
          unsubscribe: socket?.subscribe({ query, variables }, sink) ?? (() => undefined),
        }),
      }),
    }),
  ],
});
