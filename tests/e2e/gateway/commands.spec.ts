import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { RECEIPT } from './api.js';
import { startFront } from './front.js';

let front, one, two;
beforeAll(async () => {
  front = await startFront();
  [one, two] = await Promise.all([front.gateway(), front.gateway(), front.memory()]);
});
afterAll(() => front?.stop());

const started = async (input = {}) => (await one.start({ goal: 'A goal', ...input })).id;
const said = async (id) =>
  (await two.mission(id, 'conversation { nodes { kind text } }')).conversation.nodes
    .filter(({ kind }) => kind === 'message')
    .map(({ text }) => text);

describe('idempotency keys', () => {
  it('gives one mission and one receipt, whichever copy is asked, and however late', async () => {
    const start = (api) => api.start({ goal: 'Once' }, 'once');
    const receipts = await Promise.all([one, two, one, two].map(start));
    await one.command('pause', receipts[0].id);
    receipts.push(await start(two));
    expect(receipts).toEqual(Array(5).fill({ ...receipts[0], refusal: null }));
    const { events } = await two.mission(
      receipts[0].id,
      'events(types: ["missionStarted"]) { nodes { type } }',
    );
    expect(events.nodes).toHaveLength(1);
  });

  it('carries a repeated command out once, and gives its first receipt', async () => {
    const id = await started();
    const say = (api) => api.command('prompt', id, 'text: "Hello"', 'hello');
    const receipts = await Promise.all([one, two, one, two].map(say));
    await one.command('prompt', id, 'text: "Later"');
    receipts.push(await say(two));
    expect(receipts).toEqual(Array(5).fill({ ...receipts[0], refusal: null }));
    expect(await said(id)).toEqual(['Hello', 'Later']);
  });

  it('does not pause again when a pause is repeated after a resume', async () => {
    const id = await started();
    await one.command('pause', id, '', 'k');
    await one.command('resume', id, '', 'k');
    expect((await two.command('pause', id, '', 'k')).refusal).toBeNull();
    expect((await one.mission(id, 'status')).status).toBe('planning');
  });

  it('refuses a used key with other input', async () => {
    const raced = await Promise.all([one.start({ goal: 'A' }, 'raced'), two.start({ goal: 'B' }, 'raced')]);
    expect(raced.map(({ refusal }) => refusal?.code ?? 'accepted').sort()).toEqual(['accepted', 'conflict']);
    const id = await started();
    await one.command('prompt', id, 'text: "This"', 'say');
    expect((await two.command('prompt', id, 'text: "That"', 'say')).refusal).toEqual({
      code: 'conflict',
      message: expect.stringContaining('other input'),
    });
    expect(await said(id)).toEqual(['This']);
  });

  it('takes the same input in another order, or with nulls, for a repeat', async () => {
    const { definition } = (await one.ask('{ builtInTeams { definition } }')).builtInTeams[0];
    const reversed = Object.fromEntries(Object.entries(definition).reverse());
    const first = await one.start({ goal: 'G', teamDefinition: definition }, 'order');
    expect(first.refusal).toBeNull();
    expect(await two.start({ goal: 'G', teamDefinition: reversed, setup: null }, 'order')).toEqual(first);
  });

  it('leaves the key of a refused command free', async () => {
    expect((await one.start({ goal: ' ' }, 'free')).refusal.code).toBe('invalid');
    expect((await one.start({ goal: 'Better' }, 'free')).refusal).toBeNull();
  });
});

describe('refusals', () => {
  it.each([
    [{ goal: '' }, 'the goal is empty'],
    [{ team: 'nobody' }, 'nobody'],
    [{ team: 'default', teamDefinition: {} }, 'not both'],
    [{ teamDefinition: '{}' }, 'JSON object'],
    [{ teamDefinition: [1] }, 'object'],
    [{ budgetUsd: -1 }, 'budgetUsd'],
    [{ endsAt: '2001-01-01T00:00:00Z' }, 'passed'],
    [{ snapshot: '../x' }, 'upload it first'],
  ])('refuses to start with %j', async (input, cause) => {
    expect(await one.start({ goal: 'A goal', ...input })).toMatchObject({
      id: null,
      cursor: null,
      refusal: { message: expect.stringContaining(cause) },
    });
  });

  it('names what is wrong with a command, and stores nothing', async () => {
    const id = await started();
    const before = await one.mission(id, 'cursor');
    const code = async (...args) => (await one.command(...args)).refusal.code;
    for (const unknown of ['m-none', 'a.>', '*', '']) {
      expect(await code('stop', unknown)).toBe('notFound');
      expect(await code('prompt', unknown, 'text: "/status"')).toBe('notFound');
      expect(await one.mission(unknown, 'id')).toBeNull();
    }
    expect(await code('stop', id, '', ' ')).toBe('invalid');
    expect(await code('stop', id, '', 'k'.repeat(201))).toBe('invalid');
    expect(await code('prompt', id, 'text: " "')).toBe('invalid');
    expect(await code('prompt', id, 'text: "Hi" to: "nobody"')).toBe('notFound');
    expect(await code('changeSettings', id, 'settings: {}')).toBe('invalid');
    expect(await code('approve', id)).toBe('conflict');
    expect(await code('changeLead', id, 'agent: "worker"')).toBe('conflict');
    expect(await one.mission(id, 'cursor')).toEqual(before);
  });
});

describe('commands', () => {
  it('carries out /pause, /status, /resume and /stop with no model and no engine', async () => {
    const id = await started();
    const type = async (text) => {
      const { prompt } = await one.ask(
        `mutation ($text: String!) { prompt(mission: "${id}", idempotencyKey: "k", text: $text) { reply mission { status } } }`,
        { text },
      );
      return [prompt.mission.status, prompt.reply];
    };
    expect(await type(' /pause\r\n')).toEqual(['paused', null]);
    expect(await type('/status')).toEqual(['paused', expect.stringMatching(/paused/i)]);
    expect(await type('/resume')).toEqual(['planning', null]);
    await type('/stop');
    expect((await one.command('prompt', id, 'text: "Go on"')).refusal.code).toBe('conflict');
    expect(await said(id)).toEqual([]);
  });

  it('steers a mission, and records who did and through which channel', async () => {
    const id = await started({ limits: { roundTimeoutSeconds: 60 } });
    const worker = (await one.mission(id, 'team { members { id role } }')).team.members.find(
      ({ role }) => role === 'worker',
    ).id;
    for (const [name, args] of [
      [
        'changeSettings',
        'settings: { criteria: ["New"], budgetUsd: 2.5, limits: { roundTimeoutSeconds: 0 } }',
      ],
      ['spawn', 'brief: "Look" consult: true'],
      ['abort', 'target: "thread-2"'],
      ['kill', 'target: "thread-2" reason: "Enough"'],
      ['signal', 'name: "deployed" data: "v2"'],
      ['pause', ''],
      ['changeLead', `agent: "${worker}"`],
    ])
      expect([name, (await one.command(name, id, args)).refusal]).toEqual([name, null]);
    expect(
      await two.mission(
        id,
        'criteria { text } budget { usd } team { lead limits { roundTimeoutSeconds } } threads { nodes { role status } }',
      ),
    ).toEqual({
      criteria: [{ text: 'New' }],
      budget: { usd: 2.5 },
      team: { lead: worker, limits: { roundTimeoutSeconds: null } },
      threads: {
        nodes: [
          { role: 'leader', status: 'killed' },
          { role: 'consultant', status: 'killed' },
          { role: 'leader', status: 'open' },
        ],
      },
    });
    expect(await said(id)).toContain('Event "deployed": v2');

    const resume = `mutation { resume(mission: "${id}", idempotencyKey: "k") { id } }`;
    await one.post(resume, {}, { 'musterlog-channel': 'cli' });
    const { events } = await two.mission(
      id,
      'events(types: ["missionResumed", "threadAborted"]) { nodes { actor { kind id channel } } }',
    );
    expect(events.nodes.at(-1).actor).toEqual({ kind: 'person', id: 'admin', channel: 'cli' });
  });

  it('creates, pauses, resumes and deletes a schedule', async () => {
    const send = async (name, args, key = 'k') =>
      (
        await one.ask(
          `mutation { it: ${name}(idempotencyKey: "${key}" ${args}) { ${RECEIPT} schedule { paused deleted timeZone input } } }`,
        )
      ).it;
    const create = (timing) => send('createSchedule', `timing: { ${timing} } input: { goal: "Daily" }`);
    for (const timing of ['', 'cron: "0 9 L * *"', 'cron: "61 * * * *"', 'cron: "@daily" timeZone: "Mars"'])
      expect((await create(timing)).refusal.code).toBe('invalid');
    const { id, schedule } = await create('cron: "0 9 * * mon" timeZone: "Europe/Berlin"');
    expect(schedule).toEqual({
      paused: false,
      deleted: false,
      timeZone: 'Europe/Berlin',
      input: { goal: 'Daily' },
    });
    expect((await create('cron: "@daily"')).refusal.code).toBe('conflict');
    const listed = async () => (await two.ask('{ schedules { nodes { id } } }')).schedules.nodes;
    expect(await listed()).toEqual([{ id }]);
    expect((await send('pauseSchedule', `schedule: "${id}"`)).schedule.paused).toBe(true);
    expect((await send('resumeSchedule', `schedule: "${id}"`)).schedule.paused).toBe(false);
    expect((await send('deleteSchedule', `schedule: "${id}"`)).schedule.deleted).toBe(true);
    expect(await listed()).toEqual([]);
  });
});

describe('queries', () => {
  async function walk(page, meanwhile = async () => undefined) {
    const nodes = [];
    for (let after = 'null'; ; await meanwhile()) {
      const { nodes: more, pageInfo } = await page(`after: ${after}`, 'pageInfo { hasNextPage endCursor }');
      nodes.push(...more);
      if (!pageInfo.hasNextPage) return nodes;
      after = `"${pageInfo.endCursor}"`;
    }
  }

  it('reads a write at once, through another copy', async () => {
    for (let round = 0; round < 5; round++) {
      const { id, cursor } = await one.start({ goal: `Round ${round}` });
      const [listed, exact] = await Promise.all([
        two.ask('{ missions(first: 1) { nodes { id } } }'),
        two.ask(`{ mission(id: "${id}", atLeast: "${cursor}") { goal } }`),
      ]);
      expect([listed.missions.nodes, exact.mission]).toEqual([[{ id }], { goal: `Round ${round}` }]);
    }
  });

  it('pages missions with none lost or doubled while more are started', async () => {
    const all = (await one.ask('{ missions(first: 1000) { nodes { id } } }')).missions.nodes;
    expect(all.length).toBeGreaterThan(8);
    const page = async (after, info) =>
      (await two.ask(`{ missions(first: 4 ${after}) { nodes { id } ${info} } }`)).missions;
    expect(await walk(page, started)).toEqual(all);
  });

  it('filters missions by status', async () => {
    const id = await started();
    await one.command('pause', id);
    const { nodes } = (await two.ask('{ missions(status: [paused]) { nodes { id status } } }')).missions;
    expect(nodes[0].id).toBe(id);
    expect(new Set(nodes.map(({ status }) => status))).toEqual(new Set(['paused']));
  });

  it('pages events inside commits, and a conversation both ways', async () => {
    const id = await started();
    for (const text of ['a', 'b', 'c']) await one.command('prompt', id, `text: "${text}"`);
    const pages = (field, args, fields) =>
      walk(
        async (after, info) =>
          (await two.mission(id, `${field}(${args} ${after}) { nodes { ${fields} } ${info} }`))[field],
      );
    const events = await pages('events', 'first: 1000', 'cursor type');
    expect(events.length).toBeGreaterThan(6);
    expect(await pages('events', 'first: 1', 'cursor type')).toEqual(events);
    const texts = ['The mission has started.', 'a', 'b', 'c'].map((text) => ({ text }));
    expect(await pages('conversation', 'first: 3', 'text')).toEqual(texts);
    expect(await pages('conversation', 'first: 3 newestFirst: true', 'text')).toEqual(texts.toReversed());
  });

  it("refuses a bad page size, and a cursor that is not the field's", async () => {
    const { cursor } = await one.start({ goal: 'A goal' });
    for (const args of ['first: 0', 'first: 1001', 'after: "junk"', `after: "${cursor}"`])
      expect((await one.post(`{ missions(${args}) { nodes { id } } }`)).code).toBe('BAD_USER_INPUT');
  });
});
