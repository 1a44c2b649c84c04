import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, it, jest } from '@jest/globals';
import getPort from 'get-port';
import { createOutsideTools } from '#mcp';
import { startScriptedModel } from '#scripted-model';
import { Conversation } from './models/conversation.js';

const EVERYTHING = path.resolve('node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const ODD = { command: process.execPath, args: [path.resolve('tests/integration/mcp-server.mjs')], cwd: '.' };
/** The reference server has no setting for its address, and would listen on all of them. */
const LOOPBACK_ONLY = `data:text/javascript,import { Server } from 'node:net';
  const { listen } = Server.prototype;
  Server.prototype.listen = function (port, done) { return listen.call(this, port, '127.0.0.1', done); };`;
const SECRET = '/open/sesame"123';
const root = mkdtempSync(path.join(tmpdir(), 'mcp-'));
afterAll(() => rmSync(root, { recursive: true }));

/** A home whose file lists one server, `s`. */
function stack(entry, timing = {}) {
  const home = mkdtempSync(path.join(root, 'home-'));
  const env = { PATH: process.env.PATH, MUSTERLOG_HOME: home, OPENAI_API_KEY: 'sk-stack', VAULT: SECRET };
  const tools = createOutsideTools(env, { info() {}, warn() {}, error() {} }, timing);
  const write = (name, content) => writeFileSync(path.join(home, name), JSON.stringify(content));
  const configure = (s) => write('mcp.json', { mcpServers: { s } });
  configure(entry);
  write('pages.json', []);
  const call = (remoteName, args = {}, { scope = 'one', signal = new AbortController().signal } = {}) =>
    tools.call({ server: 's', remoteName }, args, { scope, signal });
  const log = path.join(home, 'calls');
  const calls = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  return { env, tools, write, configure, call, calls };
}

async function until(condition) {
  while (!(await condition())) await sleep(20);
}

/** An ended process that nobody has collected yet counts as gone. */
function isGone(pid) {
  const stat = `/proc/${Number(pid)}/stat`;
  if (process.platform !== 'linux') return !/^\s*[^Z\s]/.test(spawnSync('ps', ['-ostat=', '-p', pid]).stdout);
  try {
    return /\) Z /.test(readFileSync(stat, 'utf8'));
  } catch {
    return true;
  }
}

const failure = (pattern) => ({ isError: true, output: expect.stringMatching(pattern) });

describe.each(['stdio', 'Streamable HTTP'])('the reference server over %s', (transport) => {
  let one, listed, http;
  beforeAll(async () => {
    let entry = { command: process.execPath, args: [EVERYTHING], env: { MINE: 'plain', GIVEN: '${VAULT}' } };
    if (transport !== 'stdio') {
      const port = await getPort();
      http = spawn(process.execPath, ['--import', LOOPBACK_ONLY, EVERYTHING, 'streamableHttp'], {
        env: { PORT: port },
      });
      http.stdout.resume();
      await once(http.stderr, 'data');
      entry = { type: 'http', url: `http://127.0.0.1:${port}/mcp` };
    }
    one = stack({ ...entry, trusted: true });
    listed = await one.tools.list('s');
  });
  afterAll(async () => {
    await one.tools.close();
    http?.kill('SIGKILL');
  });

  it('lists its tools, without those that need sampling, roots, elicitation or tasks', () => {
    expect(listed.find(({ remoteName }) => remoteName === 'get-sum')).toMatchObject({
      name: 'mcp__s__get-sum',
      server: 's',
      risk: 'low',
      repeatable: true,
      parameters: { type: 'object', properties: { a: { type: 'number' } }, required: ['a', 'b'] },
    });
    expect(listed.filter(({ name }) => /sampling|roots|elicit|research/.test(name))).toEqual([]);
  });

  it('calls them, and passes their errors on', async () => {
    expect(await one.call('echo', { message: 'é 🎉' })).toEqual({ output: 'Echo: é 🎉', isError: false });
    expect(await one.call('get-sum', { a: 'one' })).toEqual(failure(/Invalid arguments/));
    expect(await one.call('absent')).toEqual(failure(/not found/));
  });

  it.each([
    ['get-tiny-image', {}, /^Here.*\n\[image, image\/png, 4033 bytes, not shown]\n.{0,80}$/],
    ['get-resource-links', { count: 1 }, /\[link, demo:\S+, /],
    ['get-resource-reference', { resourceType: 'Text' }, /\[resource, demo:\S+, text\/plain]\nResource 1/],
    ['get-resource-reference', { resourceType: 'Blob' }, /\[resource, demo:.* \d+ bytes, not shown]/],
    ['get-structured-content', { location: 'Chicago' }, /^\{"temperature":[^\n]*\}$/],
  ])('turns the result of %s %j into text', async (name, args, pattern) => {
    expect(await one.call(name, args)).toEqual({ output: expect.stringMatching(pattern), isError: false });
  });

  it('waits out a long call', async () => {
    await one.call('echo', { message: 'Connected' });
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
    try {
      const pending = one.call('trigger-long-running-operation', { duration: 0.2, steps: 1 });
      await one.call('echo', { message: 'The other call is under way' });
      jest.advanceTimersByTime(3_600_000);
      expect((await pending).output).toMatch(/completed/);
    } finally {
      jest.useRealTimers();
    }
  });

  async function underWay(options) {
    const pending = one.call('trigger-long-running-operation', { duration: 600, steps: 1 }, options);
    await one.call('get-sum', { a: 1, b: 2 });
    return { pending };
  }

  it('gives a call up on abort, and goes on', async () => {
    const stop = new AbortController();
    const { pending } = await underWay({ signal: stop.signal });
    stop.abort();
    expect(await pending).toEqual(failure(/cancelled.*\n.*outcome is unknown/));
    expect((await one.call('get-sum', { a: 1, b: 2 })).output).toMatch(/is 3/);
  });

  if (transport === 'stdio') {
    it('gives the server its own variables and none of the stack’s, and hides its secret', async () => {
      const { PWD, SHLVL, _, ...seen } = JSON.parse((await one.call('get-env')).output);
      expect(seen).toEqual({ PATH: process.env.PATH, MINE: 'plain', GIVEN: '[secret]' });
      expect(PWD).toMatch(/home-\w+\/mcp$/);
    });
  } else {
    it('keeps a session for each scope', async () => {
      const toggle = async (scope) => (await one.call('toggle-simulated-logging', {}, { scope })).output;
      expect([await toggle('a'), await toggle('b'), await toggle('a')].join()).toMatch(
        /^Started.*,Started.*,Stopped/s,
      );
    });

    it('does not know the outcome when the server dies in a call', async () => {
      const { pending } = await underWay();
      http.kill('SIGKILL');
      expect(await pending).toEqual(failure(/outcome is unknown/));
      expect(await one.call('echo')).toEqual(failure(/was not run.*ECONNREFUSED/));
    });
  }
});

describe('an odd server', () => {
  let one;
  afterEach(() => one.tools.close());
  const pid = async (scope) => (await one.call('pid', {}, { scope })).output;

  it('is listed across pages, in a form that every API takes', async () => {
    one = stack({ ...ODD, env: { API_KEY: '${VAULT}' } });
    const choice = { anyOf: [{ properties: { a: { type: 'array' } } }, { properties: { b: true } }] };
    const tools = [
      { name: 'a.b', description: `Uses ${SECRET} ${'🎉'.repeat(9000)}`, inputSchema: choice },
      { name: 'a_b', inputSchema: { properties: { key: { default: SECRET } } } },
      { name: 'x'.repeat(200) },
    ];
    one.write('pages.json', [{ tools: tools.slice(0, 2), nextCursor: '1' }, { tools: [tools[2], {}] }]);
    const listed = await one.tools.list('s');
    expect(listed.map(({ remoteName }) => remoteName)).toEqual(tools.map(({ name }) => name));
    expect(JSON.stringify(listed)).not.toContain('sesame');
    expect(listed[0].description.length).toBeLessThanOrEqual(1024);
    const model = await startScriptedModel({ script: () => ({ text: 'Hi.' }) });
    for (const provider of ['anthropic', 'openai', 'compatible'])
      await new Conversation(model.env(provider)).call({ tools: listed });
    await model.close();
    expect([model.rejections, model.requests.length]).toEqual([[], 3]);

    one.write('pages.json', [{ tools, nextCursor: '0' }]);
    await expect(one.tools.list('s')).rejects.toThrow('past 100 pages');
  });

  it('has one process for each scope and for each version of its entry, until the end', async () => {
    one = stack(ODD);
    const [first, again, other] = await Promise.all([pid('a'), pid('a'), pid('b')]);
    one.configure({ ...ODD, env: { MODE: 'new' } });
    const changed = await pid('a');
    expect([again, new Set([first, other, changed]).size]).toEqual([first, 3]);
    one.configure({ ...ODD, tools: ['give'] });
    expect(await one.call('pid')).toEqual(failure(/not run: the owner no longer allows/));
    await one.tools.close();
    expect([first, other, changed].map(isGone)).toEqual([true, true, true]);
    expect(await one.call('give')).toEqual(failure(/not run: the service is stopping/));
  });

  it('is closed when idle, but not in a call, which an abort cancels', async () => {
    one = stack(ODD, { idleMs: 1 });
    const stop = new AbortController();
    const pending = one.call('hang', {}, { signal: stop.signal });
    const first = await pid();
    await sleep(50);
    expect(await pid()).toBe(first);
    stop.abort();
    await pending;
    await until(() => isGone(first));
    expect(await one.call('pid', {}, { signal: stop.signal })).toEqual(failure(/not run: it was cancelled/));
    expect(one.calls()).toEqual(['hang', 'pid', 'pid', 'cancelled']);
  });

  it('leaves the outcome unknown when it dies in a call, and is started again by the next', async () => {
    one = stack({ ...ODD, env: { API_KEY: '${VAULT}' } });
    expect(await one.call('die')).toEqual(failure(/code 3.*Lost the key \[secret].*\n.*outcome is unknown/));
    expect(await one.call('flood')).toEqual(failure(/32 MiB.*\n.*outcome is unknown/));
    expect(await pid()).toMatch(/^\d+$/);
    expect(one.calls()).toEqual(['die', 'flood', 'pid']);
  });

  it('gets nothing that it asks for, and has any answer turned into text', async () => {
    one = stack(ODD);
    for (const [method, params] of [
      ['roots/list', {}],
      ['sampling/createMessage', { messages: [], maxTokens: 5 }],
      ['elicitation/create', { message: 'Name?', requestedSchema: { type: 'object', properties: {} } }],
    ])
      expect((await one.call('ask', { method, params })).output).toBe('refused');
    const text = async (result) => (await one.call('give', { result })).output;
    const content = [{ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }, { type: 'scent' }];
    expect(await text({ content, structuredContent: { n: 1 } })).toBe(
      '[audio, audio/wav, 3 bytes, not shown]\n[scent, not shown]\n{"n":1}',
    );
    expect(await text({ content: [{ type: 'text', text: 'Hi' }], structuredContent: { result: 'Hi' } })).toBe(
      'Hi',
    );
    expect(await text({ content: [] })).toBe('(no output)');
    expect(await one.call('give', { error: { code: -32000, message: 'No' } })).toEqual(
      failure(/failed.*: No$/),
    );
  });

  it('does not outlive a service that is killed, nor do its children', async () => {
    one = stack(ODD);
    const script = `import { createOutsideTools } from '#mcp';
      const options = { scope: 'one', signal: new AbortController().signal };
      const tools = createOutsideTools(process.env, console);
      console.log((await tools.call({ server: 's', remoteName: 'linger' }, {}, options)).output);`;
    const service = spawn(process.execPath, ['--input-type=module', '-e', script], { env: one.env });
    const pids = String(await once(service.stdout, 'data'))
      .trim()
      .split(' ');
    expect(pids.map(isGone)).toEqual([false, false]);
    service.kill('SIGKILL');
    await until(() => pids.every(isGone));
  });

  it.each([
    [{ command: 'no-such-program -y $(touch calls)', cwd: '.' }, /code 127.*in "args".*no-such-program/, {}],
    [{ ...ODD, cwd: 'absent' }, /no folder .*absent/, {}],
    [{ command: 'sh', args: ['-c', 'echo "Bad $0" >&2; exit 1', '${VAULT}'] }, /Bad \[secret]/, {}],
    [{ command: 'sh', args: ['-c', 'cat >/dev/null'] }, /did not answer within 0.1 s/, { startMs: 100 }],
  ])('names the cause when %j does not start', async (entry, cause, timing) => {
    one = stack(entry, timing);
    await expect(one.tools.list('s')).rejects.toMatchObject({
      code: 'invalid',
      message: expect.stringMatching(cause),
    });
    expect(await one.call('pid')).toEqual(failure(new RegExp(`was not run.*${cause.source}`)));
    expect(one.calls()).toEqual([]);
  });
});

it('sends an HTTP server its headers and each call once, and opens a new session after a failure', async () => {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { authorization } = request.headers;
    if (authorization !== `Bearer ${SECRET}`) return response.writeHead(401).end(`Who is ${authorization}?`);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    seen.push(params.name ?? method);
    if (params.name === 'cut') return response.writeHead(200, { 'content-type': 'text/event-stream' }).end();
    if (Number(params.name)) return response.writeHead(Number(params.name)).end();
    const serverInfo = { name: 'odd', version: '1' };
    const result = params.name
      ? { content: [{ type: 'text', text: 'x'.repeat(33 * 2 ** 20) }] }
      : { protocolVersion: params.protocolVersion, capabilities: {}, serverInfo };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/mcp`;
  const one = stack({ url, headers: { Authorization: 'Bearer typed-in-the-file' } });
  try {
    await expect(one.tools.list('s')).rejects.toThrow(/HTTP 401.*"headers".*Who is Bearer \[secret]/);
    one.configure({ url, headers: { Authorization: 'Bearer ${VAULT}' } });
    expect(await one.call('404')).toEqual(failure(/was not run: HTTP 404/));
    expect(await one.call('502')).toEqual(failure(/outcome is unknown/));
    expect(await one.call('cut')).toEqual(failure(/outcome is unknown/));
    expect(await one.call('flood')).toEqual(failure(/32 MiB/));
    expect(seen).toEqual(['404', '502', 'cut', 'flood'].flatMap((name) => ['initialize', name]));
  } finally {
    await one.tools.close();
    server.close().closeAllConnections();
  }
});

it('asks an HTTP server again after a closed connection, but never repeats a call', async () => {
  const seen = [];
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    const isFirst = !seen.includes(method);
    seen.push(method);
    if (isFirst) return request.socket.destroy();
    if (id === undefined) return response.writeHead(202).end();
    const serverInfo = { name: 'odd', version: '1' };
    const result =
      method === 'initialize'
        ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }
        : { tools: [{ name: 'pay', inputSchema: { type: 'object' } }] };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const one = stack({ url: `http://127.0.0.1:${server.address().port}/mcp` });
  try {
    expect(await one.tools.list('s')).toMatchObject([{ remoteName: 'pay' }]);
    expect(await one.call('pay')).toEqual(failure(/outcome is unknown/));
    expect(seen.filter((method) => method.startsWith('tools/'))).toEqual([
      'tools/list',
      'tools/list',
      'tools/call',
    ]);
  } finally {
    await one.tools.close();
    server.close().closeAllConnections();
  }
});
