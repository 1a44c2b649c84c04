import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ROOT } from '#programs';
import { allText, finish, gate, plan, task, use } from '../rig/scripts.js';
import { writing, type Scene } from './scene.js';

export function mcpCases(scene: Scene) {
  const clients: Client[] = [];
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

  async function connect({ over = 'http', era = 'modern', token = scene.rig.stack.token, env = {} } = {}) {
    const { stack } = scene.rig;
    const options = era === 'modern' ? { versionNegotiation: { mode: 'auto' as const } } : {};
    const client = new Client({ name: 'test', version: '1' }, options);
    clients.push(client);
    await client.connect(
      over === 'http'
        ? new StreamableHTTPClientTransport(new URL(`${stack.url}/mcp`), {
            requestInit: { headers: { authorization: `Bearer ${token}` } },
          })
        : new StdioClientTransport({
            command: process.execPath,
            args: [path.join(ROOT, 'bin/musterlog.js'), 'mcp'],
            env: { ...(stack.env as Record<string, string>), ...env },
          }),
    );
    /** Gives the structured result, or `{ refused }`, or else the first piece of content. */
    async function call(name: string, args = {}, onprogress?: (note: { message?: string }) => void) {
      const { isError, content, structuredContent } = await client.callTool(
        { name, arguments: args },
        { onprogress },
      );
      const [first] = content as { text: string }[];
      return (isError ? { refused: first!.text } : (structuredContent ?? first)) as Record<string, never>;
    }
    return { client, call };
  }

  test.each([
    ['http', 'legacy', '2025-11-25'],
    ['http', 'modern', '2026-07-28'],
    ['stdio', 'legacy', '2025-11-25'],
    ['stdio', 'modern', '2026-07-28'],
  ])(
    'the official client starts, answers, follows, steers and collects: %s, %s',
    async (over, era, version) => {
      const { client, call } = await connect({ over, era });
      expect(client.getNegotiatedProtocolVersion()).toBe(version);
      const working = gate();
      const write = writing({ 'poem.txt': 'Roses\n' });
      const { goal, requests } = scene.rig.script({
        leader: ({ step }) => [use('ask_user', { question: 'Which colour?' }), plan(task('a'))][step],
        worker: async (request) => (await working.pass()) ?? write(request),
      });
      const start = { goal, files: [{ name: 'style.md', text: 'Be brief.' }], idempotencyKey: goal };
      const { mission } = await call('start_mission', start);
      expect(await call('start_mission', start)).toMatchObject({ mission });
      expect(await call('follow_mission', { mission })).toMatchObject({
        requests: [{ id: 'request-1', text: 'Which colour?' }],
      });
      await call('answer_request', { mission, request: 'request-1', decision: 'answer', text: 'Red' });

      await working.reached;
      expect(await call('follow_mission', { mission, waitSeconds: 1 })).toMatchObject({
        status: 'running',
        ended: false,
      });
      expect((await call('collect_result', { mission })).refused).toContain('There is no result');
      await call('steer_mission', { mission, task: 'a', text: 'Make it rhyme.' });
      const progress: unknown[] = [];
      let now;
      do
        now = await call(
          'follow_mission',
          { mission },
          ({ message }) => (progress.push(message), working.open()),
        );
      while (!now.ended);
      expect([now.status, progress[0]]).toEqual(['delivered', expect.stringContaining('In hand: a.')]);
      expect(allText(requests.findLast(({ role }) => role === 'worker')!)).toContain('Make it rhyme.');
      expect(requests[0]!.firstMessage).toContain('style.md');

      expect(await call('collect_result', { mission })).toMatchObject({
        ...{ deliverable: 'All done.', verification: 'verified' },
        files: [{ path: 'poem.txt', change: 'added' }],
      });
      expect(await call('read_result_file', { mission, path: 'poem.txt' })).toEqual({
        text: 'Roses\n',
        nextOffset: null,
      });
      expect((await call('read_result_file', { mission })).text).toContain('+Roses');
      const [started] = await scene.rig.follow(mission!).events('missionStarted');
      expect(started!.actor).toMatchObject({ channel: 'mcp' });
    },
  );

  test('the caller cannot approve a high-risk action, and waits while a person does', async () => {
    scene.agent.will(() => ({ say: 'Done outside.' }));
    const { call } = await connect();
    expect((await call('list_teams')).teams).toContainEqual(expect.objectContaining({ id: 'careful' }));
    const { mission } = await call('start_mission', { goal: scene.rig.script({}).goal, team: 'careful' });
    expect(await call('follow_mission', { mission })).toMatchObject({
      requests: [{ needsPerson: true, action: { tool: 'remote_send', risk: 'high' } }],
    });
    const approval = { mission, request: 'request-1', decision: 'approve' };
    expect((await call('answer_request', approval)).refused).toContain('A person must approve');
    expect(scene.agent.heard).toEqual([]);

    let approved: Promise<unknown> | undefined;
    const approve = () => void (approved ??= scene.rig.client.missions.approve(mission!));
    expect(await call('follow_mission', { mission, throughWaits: true }, approve)).toMatchObject({
      status: 'delivered',
    });
  });

  test('it pauses, funds, resumes and stops a mission, and lists those that are open', async () => {
    const { call } = await connect();
    const { goal } = scene.rig.script({ leader: () => use('ask_user', { question: 'Well?' }) });
    const { mission } = await call('start_mission', { goal });
    expect(await call('control_mission', { mission, action: 'pause' })).toMatchObject({ status: 'paused' });
    expect(await call('set_budget', { mission, budgetUsd: 7 })).toMatchObject({ budget: { usd: 7 } });
    expect(await call('list_missions', { open: true, limit: 1 })).toMatchObject({
      missions: [{ mission, goal }],
    });
    expect((await call('control_mission', { mission, action: 'resume' })).status).not.toBe('paused');
    await call('control_mission', { mission, action: 'stop' });
    expect(await call('follow_mission', { mission })).toMatchObject({ status: 'stopped' });
  });

  test('a long deliverable comes in pages that join, and a binary file as a resource', async () => {
    const { call } = await connect();
    const long = `a${'🦩'.repeat(25_000)}`;
    const { goal } = scene.rig.script({
      leader: ({ latest }) => (latest.includes('Checkpoint:') ? finish(long) : undefined),
      worker: ({ step }) =>
        step === 0 ? use('run_command', { command: 'head -c 3 /dev/zero > z.bin' }) : undefined,
    });
    const { mission } = await call('start_mission', { goal });
    await scene.rig.client.missions.wait(mission!);
    const first = await call('collect_result', { mission });
    const second = await call('collect_result', { mission, offset: first.nextOffset });
    expect([String(first.deliverable).isWellFormed(), `${first.deliverable}${second.deliverable}`]).toEqual([
      true,
      long,
    ]);
    expect(await call('read_result_file', { mission, path: 'z.bin' })).toMatchObject({
      resource: { blob: 'AAAA' },
    });
  });

  test('only a caller on the same machine may name a folder, and one with no stack is told so', async () => {
    const dir = await mkdtemp(path.join(tmpdir(), 'musterlog-mcp-'));
    try {
      await writeFile(path.join(dir, 'given.txt'), 'Here');
      const { goal } = scene.rig.script({});
      expect((await (await connect()).call('start_mission', { goal, dir })).refused).toContain('dir');
      const { call } = await connect({ over: 'stdio' });
      const { mission } = await call('start_mission', { goal, dir });
      expect(await call('read_result_file', { mission, path: 'given.txt' })).toMatchObject({ text: 'Here' });
      expect((await call('follow_mission', { mission: 'm-none' })).refused).toBe(
        'There is no mission m-none.',
      );
      await scene.rig.client.missions.wait(mission!);

      const alone = await connect({ over: 'stdio', env: { MUSTERLOG_HOME: path.join(dir, 'home') } });
      expect((await alone.call('list_teams')).refused).toContain('musterlog up');
    } finally {
      await rm(dir, { recursive: true });
    }
    await expect(connect({ token: 'wrong' })).rejects.toThrow();
    expect(await scene.rig.stack.cli(['mcp'])).toMatchObject({ exitCode: 0, stdout: '' });
  });
}
