import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { buildClientSchema, getIntrospectionQuery, lexicographicSortSchema, printSchema } from 'graphql';
import WebSocket from 'ws';
import { ROOT } from '#programs';
import { apiAt, until } from './api.js';
import { startFront } from './front.js';

let front, api;
beforeAll(async () => {
  front = await startFront();
  api = await front.gateway();
});
afterAll(() => front?.stop());

const HARMLESS = '{ system { defaultModel } }';

/** A socket's close code, an error's code, or else the data. */
async function onSocket(query, client = api.socket()) {
  const watcher = api.watch(query, client);
  await until(() => watcher.failure ?? watcher.items[0]);
  watcher.stop();
  const { failure, items } = watcher;
  return failure ? (failure.code ?? failure[0].extensions.code) : items[0];
}

describe('the token', () => {
  it.each(['', 'Bearer', 'Bearer wrong', 'Basic YTpi'])(
    'is not replaced by "%s", on any route',
    async (authorization) => {
      for (const [method, route] of [
        ['POST', '/graphql'],
        ['GET', `/graphql?query=${HARMLESS}`],
        ['PUT', '/workspaces/key'],
        ['GET', '/missions/m-1/workspace.tar'],
        ['GET', '/unknown'],
      ]) {
        const response = await api.http(route, { method, headers: { authorization } });
        expect([response.status, (await response.json()).errors[0].extensions.code]).toEqual([
          401,
          'UNAUTHENTICATED',
        ]);
      }
      expect(await onSocket(HARMLESS, api.socket({ authorization }))).toBe(4403);
    },
  );

  it('opens HTTP and sockets, and only the health check needs none', async () => {
    const { system } = await api.ask(HARMLESS);
    expect(await onSocket(HARMLESS)).toEqual(system);
    expect(await onSocket(HARMLESS, api.socket({}))).toBe(4403);
    expect((await apiAt(api.url, '').http('/healthz')).status).toBe(200);
  });
});

describe('origins', () => {
  const connect = async (origin) => {
    const socket = new WebSocket(`${api.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
      origin,
    });
    await once(socket, 'open');
    socket.close();
  };

  it.each(['https://elsewhere.example', 'http://127.0.0.1:1', 'null'])(
    'refuses %s, even with the token',
    async (origin) => {
      expect(await api.post(HARMLESS, {}, { origin })).toMatchObject({ status: 403, code: 'FORBIDDEN' });
      await expect(connect(origin)).rejects.toThrow('401');
    },
  );

  it('serves its own', async () => {
    expect((await api.post(HARMLESS, {}, { origin: api.url })).status).toBe(200);
    await connect(api.url);
  });
});

describe('limits, over HTTP and on a socket', () => {
  const nested = (levels) => `${'ofType { '.repeat(levels)} name ${'}'.repeat(levels)}`;
  const wide = (first) => `missions(first: ${first}) { nodes { tasks(first: ${first}) { nodes { id } } } }`;

  it.each([
    ['depth', `{ __type(name: "Mission") { ${nested(15)} } }`, 'TOO_COMPLEX'],
    [
      'depth in a fragment',
      `{ __type(name: "Mission") { ...F } } fragment F on __Type { ${nested(15)} }`,
      'TOO_COMPLEX',
    ],
    ['cost', `{ ${wide(1000)} }`, 'TOO_COMPLEX'],
    ['cost in a variable', `query ($n: Int = 1000) { ${wide('$n')} }`, 'TOO_COMPLEX'],
    [
      'cost in aliases',
      `{ ${Array.from({ length: 50 }, (_, n) => `a${n}: system { services { up } }`).join(' ')} }`,
      'TOO_COMPLEX',
    ],
    ['tokens', `{ ${'__typename '.repeat(2001)} }`, 'GRAPHQL_PARSE_FAILED'],
    ['syntax', '{ system', 'GRAPHQL_PARSE_FAILED'],
    ['unknown fields', '{ nothing }', 'GRAPHQL_VALIDATION_FAILED'],
    ['fragment cycles', '{ ...F } fragment F on Query { ...F }', 'GRAPHQL_VALIDATION_FAILED'],
    ['missing variables', 'query ($id: ID!) { mission(id: $id) { id } }', 'BAD_USER_INPUT'],
  ])('holds for %s', async (_what, query, code) => {
    expect(await api.post(query)).toMatchObject({ status: 400, code });
    expect(await onSocket(query)).toBe(code);
  });

  it('serves the deepest query that is allowed', async () => {
    expect(await api.ask(`{ __type(name: "Mission") { ${nested(14)} } }`)).toEqual({
      __type: { ofType: null },
    });
  });

  it('holds for size', async () => {
    const query = `${HARMLESS} # ${'x'.repeat(2 ** 21)}`;
    expect(await api.post(query)).toMatchObject({ status: 413, code: 'TOO_LARGE' });
    expect(await onSocket(query)).toBe(1009);
    expect((await api.post(HARMLESS)).status).toBe(200);
  });

  it("holds for a socket's operations", async () => {
    const { id } = await api.start({ goal: 'A goal' });
    const client = api.socket();
    const follow = () => api.watch(`subscription { missionDeltas(mission: "${id}") { text } }`, client);
    const watchers = Array.from({ length: 201 }, follow);
    await until(() => watchers[200].failure);
    expect(watchers.flatMap(({ failure }) => failure?.[0].extensions.code ?? [])).toEqual(['TOO_COMPLEX']);
    watchers[0].stop();
  });
});

describe('bad requests', () => {
  it.each([
    ['POST', '/graphql', '{"query":', 400],
    ['POST', '/graphql', '[{"query":"{__typename}"}]', 400],
    ['PUT', '/workspaces/key', 'This is no archive.', 400],
    ['PUT', '/workspaces/%20', '', 400],
    ['GET', '/missions/m-none/workspace.tar', undefined, 404],
  ])('%s %s with %s gets a reason', async (method, route, body, status) => {
    const response = await api.http(route, { method, body, headers: { 'content-type': 'application/json' } });
    expect(response.status).toBe(status);
    expect((await response.json()).errors[0].message).toMatch(/\w+ \w+/);
  });
});

describe('schema.graphql', () => {
  it('is what the gateway serves (else: node tools/print-schema.js > schema.graphql)', async () => {
    const served = buildClientSchema(await api.ask(getIntrospectionQuery()));
    const checkedIn = await readFile(path.join(ROOT, 'schema.graphql'), 'utf8');
    expect(checkedIn).toBe(`${printSchema(lexicographicSortSchema(served))}\n`);
  });
});
