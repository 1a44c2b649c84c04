import { randomUUID } from 'node:crypto';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { patience } from '../../patience.ts';

export async function until<Value>(
  look: () => Value | Promise<Value>,
  ms = 60_000,
): Promise<NonNullable<Value>> {
  for (const patient = patience(ms); patient();) {
    const value = await look();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`Still not true: ${look}`);
}

export const RECEIPT = 'id cursor refusal { code message }';

/** Plain HTTP and graphql-ws, so that the gateway is tested as any client meets it. */
export function apiAt(url: string, token: string) {
  const authorization = `Bearer ${token}`;
  const http = (path: string, init: RequestInit = {}) =>
    fetch(url + path, { ...init, headers: { authorization, ...init.headers } });

  async function post(query: string, variables = {}, headers = {}) {
    const body = JSON.stringify({ query, variables });
    const response = await http('/graphql', {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json', ...headers },
    });
    const result = await response.json();
    return { status: response.status, code: result.errors?.[0].extensions.code, ...result };
  }

  async function ask(query: string, variables = {}) {
    const { data, errors } = await post(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  const socket = (connectionParams: object = { authorization }) =>
    createClient({
      url: `${url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      retryAttempts: 0,
      connectionParams: { ...connectionParams },
    });

  return {
    url,
    http,
    post,
    ask,
    socket,

    async start(input: object, key = randomUUID()) {
      const query = `mutation ($key: String!, $input: MissionInput!) { startMission(idempotencyKey: $key, input: $input) { ${RECEIPT} } }`;
      return (await ask(query, { key, input })).startMission;
    },

    async command(name: string, mission: string, args = '', key = randomUUID()) {
      return (
        await ask(
          `mutation { ${name}(mission: "${mission}", idempotencyKey: "${key}" ${args}) { ${RECEIPT} reply } }`,
        )
      )[name];
    },

    mission: async (id: string, fields: string) =>
      (await ask(`{ mission(id: "${id}") { ${fields} } }`)).mission,

    /** Collects what a subscription sends. `failure` is its errors, or the socket's close event. */
    watch(query: string, client = socket()) {
      const watcher = {
        items: [],
        failure: undefined,
        stop: () => void Promise.resolve(client.dispose()).catch(() => undefined),
      };
      client.subscribe(
        { query },
        {
          next: ({ data, errors }) =>
            errors ? (watcher.failure = errors) : watcher.items.push(Object.values(data)[0]),
          error: (failure) => (watcher.failure = failure),
          complete: () => undefined,
        },
      );
      return watcher;
    },
  };
}
