import {
  CancelTaskRequest,
  GetTaskRequest,
  ListTasksRequest,
  type StreamResponse,
  type Task,
} from '@a2a-js/sdk';
import { TaskNotCancelableError, TaskNotFoundError, UnsupportedOperationError } from '@a2a-js/sdk/errors';
import { expect, test } from '@jest/globals';
import { finish, gate, plan, planning, task, use, allText } from '../rig/scripts.js';
import { askedIn, say, stateOf, writing, type Scene } from './scene.js';

const NOW = { returnImmediately: true };
const byId = (id: string) => ({ ...GetTaskRequest.fromJSON({ id }), ...CancelTaskRequest.fromJSON({ id }) });
const valueOf = ({ payload }: StreamResponse) => payload!.value as Task & { artifact: Task['artifacts'][0] };
const outline = (event: StreamResponse) => valueOf(event).artifact?.name ?? stateOf(valueOf(event));
const contents = ({ artifacts }: Pick<Task, 'artifacts'>) =>
  Object.fromEntries(artifacts.map(({ name, parts }) => [name, String(parts[0]!.content!.value)]));

export function a2aCases(scene: Scene) {
  const send = async (...message: Parameters<typeof say>) =>
    (await (await scene.hire()).sendMessage(say(...message))) as Task;

  test('a card tells a stranger nothing of a team, and a caller with a token its purpose', async () => {
    const { url } = scene.rig.stack;
    const card = async (team: string) =>
      (await fetch(`${url}/a2a/${team}/.well-known/agent-card.json`)).text();
    expect((await card('careful')).replaceAll('careful', 'nobody')).toBe(await card('nobody'));
    expect(await (await scene.hire({ team: 'careful' })).getAgentCard()).toMatchObject({
      description: 'Asks before it acts.',
      capabilities: { streaming: true, pushNotifications: true },
    });
    await expect((await scene.hire({ token: 'wrong' })).sendMessage(say('Go'))).rejects.toThrow('401');
    await expect((await scene.hire({ team: 'nobody' })).sendMessage(say('Go'))).rejects.toThrow('no team');
  });

  test.each([{ rest: false }, { rest: true }])(
    'the official client streams a mission to its artefacts: %j',
    async (options) => {
      const working = gate();
      const write = writing({ 'out/résumé #1.md': '# Done\n' });
      const { goal } = scene.rig.script({
        worker: async (request) => (await working.pass()) ?? write(request),
      });
      const events: StreamResponse[] = [];
      for await (const event of (await scene.hire(options)).sendMessageStream(say(goal))) {
        events.push(event);
        if (outline(event) === 'WORKING' && askedIn(valueOf(event)).includes('In hand: a.')) working.open();
      }
      expect(events[0]!.payload!.$case).toBe('task');
      expect(events.map(outline).filter((name) => name !== 'WORKING')).toEqual([
        'deliverable',
        'out/résumé #1.md',
        'COMPLETED',
      ]);
      const artifacts = events.flatMap((event) => valueOf(event).artifact ?? []);
      expect(contents({ artifacts })).toEqual({ deliverable: 'All done.', 'out/résumé #1.md': '# Done\n' });
      expect(artifacts[0]!.metadata).toMatchObject({ verification: 'verified' });
      const [started] = await scene.rig.follow(valueOf(events[0]!).id).events('missionStarted');
      expect(started!.actor).toMatchObject({ kind: 'person', id: 'admin', channel: 'a2a' });
    },
  );

  test('a question and a plan are input-required, and a repeated answer or approval counts once', async () => {
    const { goal, requests } = scene.rig.script({
      leader: ({ step }) =>
        [use('ask_user', { question: 'Which colour?' }), plan(task('a'), task('b'))][step],
    });
    const asked = await send(goal);
    expect([stateOf(asked), askedIn(asked)]).toEqual(['INPUT_REQUIRED', 'Which colour?']);
    const answer = { taskId: asked.id, messageId: `${asked.id}-answer` };
    const planned = await send('Vermilion', answer);
    expect(askedIn(planned)).toMatch(/- b \(.*\): Do b[^]*Reply "approve request-2"/);
    expect(stateOf(await send('Vermilion', answer))).toBe('INPUT_REQUIRED');
    expect(stateOf(await send('Approve it only if it is cheap', { taskId: asked.id }))).toBe(
      'INPUT_REQUIRED',
    );

    const done = await send('Approve', { taskId: asked.id });
    expect(stateOf(done)).toBe('COMPLETED');
    const texts = done.history.map(({ parts }) => parts[0]!.content!.value);
    expect(texts.slice(0, 3)).toEqual([goal, 'Which colour?', 'Vermilion']);
    const last = requests.findLast(({ role }) => role === 'leader')!;
    expect(allText(last).match(/Message from the user:\n\n.*/g)).toEqual([
      expect.stringContaining('In answer to "Which colour?"'),
      expect.stringContaining('only if it is cheap'),
    ]);
    await expect(send('More', { taskId: asked.id })).rejects.toBeInstanceOf(UnsupportedOperationError);
  });

  test('the caller cannot approve a high-risk action, and hears on its subscription when a person has', async () => {
    scene.agent.will(() => ({ say: 'Done outside.' }));
    const client = await scene.hire({ team: 'careful' });
    const asked = (await client.sendMessage(say(scene.rig.script({}).goal))) as Task;
    expect(askedIn(asked)).toContain('a person must approve it');
    for (const approval of ['approve', [{ data: { decision: 'approve', request: 'request-1' } }]])
      await expect(client.sendMessage(say(approval, { taskId: asked.id }))).rejects.toThrow(
        'A person must approve request-1',
      );
    expect(scene.agent.heard).toEqual([]);

    const seen = [];
    for await (const event of client.resubscribeTask(byId(asked.id))) {
      if (seen.push(outline(event)) === 1) await scene.rig.client.missions.approve(asked.id);
    }
    expect([seen[0], seen.at(-1), scene.agent.heard.length]).toEqual(['INPUT_REQUIRED', 'COMPLETED', 1]);
  });

  test('a budget that has run out is raised by a data part', async () => {
    const short = await send(scene.rig.script({}).goal, { metadata: { musterlog: { budgetTokens: 100 } } });
    expect([stateOf(short), askedIn(short)]).toEqual([
      'INPUT_REQUIRED',
      expect.stringContaining('Raise the budget'),
    ]);
    expect(stateOf(await send([{ data: { budgetTokens: 5_000_000 } }], { taskId: short.id }))).toBe(
      'COMPLETED',
    );
  });

  test('file parts become knowledge, and a follow-up in the context is given the earlier result', async () => {
    const reading = (query: string) =>
      scene.rig.script({
        leader: ({ step, latest }) => (step === 0 ? use('search_knowledge', { query }) : finish(latest)),
      }).goal;
    const notes = `${'Filler. '.repeat(40_000)}\n\nThe heron nests in April.`;
    const file = { raw: Buffer.from(notes).toString('base64'), filename: 'field/notes.txt' };
    const first = await send([{ text: reading('heron') }, file], { contextId: 'birds' });
    expect([first.contextId, contents(first).deliverable]).toEqual([
      'birds',
      expect.stringContaining('nests in April'),
    ]);

    const again = { contextId: 'birds', messageId: 'follow-up' };
    const goal = reading('April');
    const second = await send(goal, again);
    expect(contents(second).deliverable).toContain(`earlier-task-${first.id}.md`);
    expect((await send(goal, again)).id).toBe(second.id);
    expect(await Array.fromAsync(scene.rig.client.knowledge.list({ mission: second.id }))).toHaveLength(1);

    const client = await scene.hire();
    const list = (more: object) =>
      client.listTasks(ListTasksRequest.fromJSON({ contextId: 'birds', pageSize: 1, ...more }));
    const page = await list({});
    const next = await list({ pageToken: page.nextPageToken, includeArtifacts: true });
    expect([page, next]).toMatchObject([
      { totalSize: 2, tasks: [{ id: second.id, artifacts: [] }] },
      { nextPageToken: '', tasks: [{ id: first.id, artifacts: [{ name: 'deliverable' }] }] },
    ]);
  });

  test('a file too large for a stream is given by an address, which takes the same token', async () => {
    const command = 'head -c 3000000 /dev/zero > "big one.bin"';
    const { goal } = scene.rig.script({
      worker: ({ step }) => (step === 0 ? use('run_command', { command }) : undefined),
    });
    const address = contents(await send(goal))['big one.bin']!;
    const response = await fetch(address, { headers: { authorization: `Bearer ${scene.rig.stack.token}` } });
    expect((await response.arrayBuffer()).byteLength).toBe(3_000_000);
  });

  test('one messageId starts one mission, even across a crash of the gateway, and cancelling stops it', async () => {
    const held = gate();
    const { goal } = scene.rig.script({ leader: planning(task('a')), worker: held.pass });
    const message = { messageId: 'only-once', contextId: 'kept' };
    const [first, twin] = await Promise.all([send(goal, message, NOW), send(goal, message, NOW)]);
    await held.reached;
    await scene.crash('gateway');
    const client = await scene.hire();
    expect([twin, await send(goal, message, NOW), await client.getTask(byId(first.id))]).toMatchObject(
      Array(3).fill({ id: first.id, contextId: 'kept' }),
    );
    await expect(send('Another goal', message, NOW)).rejects.toThrow('with other input');
    const working = await client.listTasks(ListTasksRequest.fromJSON({ status: 'TASK_STATE_WORKING' }));
    expect(working.tasks.map(({ id }) => id)).toEqual([first.id]);

    expect(stateOf(await client.cancelTask(byId(first.id)))).toBe('CANCELED');
    expect(stateOf(await client.cancelTask(byId(first.id)))).toBe('CANCELED');
    held.open();
  });

  test.each([{ rest: false }, { rest: true }])(
    'mistakes get the errors that A2A names: %j',
    async (options) => {
      const client = await scene.hire(options);
      const done = await send(scene.rig.script({ leader: () => finish('Yes.') }).goal);
      await expect(client.cancelTask(byId(done.id))).rejects.toBeInstanceOf(TaskNotCancelableError);
      await expect(client.resubscribeTask(byId(done.id)).next()).rejects.toThrow('has ended');
      for (const id of ['m-none', '*.>'])
        await expect(client.getTask(byId(id))).rejects.toBeInstanceOf(TaskNotFoundError);
      const refusals: [Parameters<typeof say>, string][] = [
        [[' '], 'Say what you want done'],
        [['Go', { messageId: '' }], 'messageId'],
        [['Go', { metadata: { musterlog: { allowedHosts: ['example.com'] } } }], 'allowedHosts'],
        [[[{ text: 'Go' }, { raw: 'AAAA', mediaType: 'image/png' }]], 'is an image'],
        [[[{ text: 'Go' }, { url: `http://${scene.unlisted.host}/a.txt` }]], 'was not fetched'],
      ];
      for (const [message, words] of refusals)
        await expect(client.sendMessage(say(...message))).rejects.toThrow(words);
    },
  );

  test('an open stream does not hold a gateway that is told to stop', async () => {
    const asked = await send(scene.rig.script({ leader: () => use('ask_user', { question: 'Well?' }) }).goal);
    const stream = (await scene.hire()).resubscribeTask(byId(asked.id));
    await stream.next();
    const cut = expect(stream.next()).rejects.toThrow();
    await scene.crash('gateway', 'SIGTERM');
    await cut;
    expect(stateOf(await (await scene.hire()).cancelTask(byId(asked.id)))).toBe('CANCELED');
  });

  test('a body that is no JSON, and a caller of another version, are told so', async () => {
    const post = async (body: string, version: string) => {
      const { url, token } = scene.rig.stack;
      const headers = {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'a2a-version': version,
      };
      return (await fetch(`${url}/a2a/default`, { method: 'POST', headers, body })).json();
    };
    expect(await post('{', '1.0')).toMatchObject({ error: { code: -32700 } });
    expect(await post('{"jsonrpc":"2.0","id":1,"method":"tasks/get","params":{}}', '0.3')).toMatchObject({
      error: { code: -32009 },
    });
  });
}
