import { expect, it } from '@jest/globals';
import { connect } from '@nats-io/transport-node';
import { conversationRef } from '#domain';
import { busSettings, readSettings } from '#platform';
import { call } from '#scripted-model';
import { eventually, type Rig } from '../rig/rig.js';
import { allText, calls, gate, newMessages, plan, task, taskOf, use } from '../rig/scripts.js';
import { inTurn, resultsOf } from '../teams/scene.js';
import { answering, openDesk } from './desk.js';

export function talking(rig: () => Rig) {
  it('stores and acknowledges messages while the model is silent, and then answers those that piled up together', async () => {
    const model = gate();
    const desk = await openDesk(rig(), {
      desk: async (request) => (await model.pass(), { text: `Heard: ${newMessages(request)}` }),
    });
    await desk.say(desk.goal);
    await model.reached;
    for (const text of ['second', 'third', 'third']) await desk.say(text, { idempotencyKey: text });
    expect((await desk.entries()).map(({ text }) => text)).toEqual([desk.goal, 'second', 'third']);
    await desk.say('/help');
    await desk.entry('notice', /\/status/);

    model.open();
    await desk.entry('reply', /^Heard: second\nthird\n\n\(No mission is running\.\)$/);
    expect(desk.asked()).toHaveLength(2);
    expect(await rig().client.conversations.get(desk.id)).toMatchObject({
      missions: [],
      busy: false,
      team: 'default',
    });
  });

  it('stores a message with one read and one write, though the desk has written since the last', async () => {
    const desk = await openDesk(rig(), {});
    const stored = () => rig().link().aggregates.conversations.load(conversationRef(desk.id));
    const nats = await connect(busSettings(readSettings(rig().stack.env)).connection);
    const heard = [];
    for (const subject of [`log.*.conversation.${desk.id}.>`, '$JS.API.DIRECT.GET.>'])
      nats.subscribe(subject, { callback: (_, message) => heard.push(message) });
    await nats.flush();
    let said = 0;
    async function requestsOfNextMessage() {
      heard.length = 0;
      await desk.say('/help', { idempotencyKey: `help-${++said}` });
      await nats.flush();
      const inboxOf = ({ reply }) => reply.split('.')[1];
      const gateway = inboxOf(heard.find((message) => message.json().actor?.kind === 'person'));
      const own = heard.filter(
        (message) => inboxOf(message) === gateway && message.string().includes(desk.id),
      );
      // Asking the gateway would bring it up to date.
      await eventually('the answer', async () => (await stored()).entries.length === 2 * said);
      return own.map(({ subject }) => (subject.startsWith('log.') ? 'write' : 'read')).join();
    }
    try {
      await requestsOfNextMessage();
      // A message can overtake the news of the last answer, and then reads that too.
      await eventually('the least', async () => (await requestsOfNextMessage()) === 'read,write');
    } finally {
      await nats.close();
    }
    await desk.say('/help', { idempotencyKey: 'help-1' });
    await expect(desk.say('/status', { idempotencyKey: 'help-1' })).rejects.toMatchObject({
      code: 'conflict',
    });
    expect((await stored()).entries).toHaveLength(2 * said);
  });

  it('starts a mission in the background, edits one progress message, and brings the result with its files', async () => {
    const desk = await openDesk(rig(), {
      desk: answering({
        Hello: { text: 'Small talk about parrots.' },
        report: use('start_mission', { goal: 'Write it' }),
      }),
      worker: inTurn(use('write_file', { path: 'out/report.md', content: '# Report' })),
    });
    const stop = new AbortController();
    const updates = [];
    const watching = (async () => {
      for await (const update of rig().client.conversations.watch(desk.id, { signal: stop.signal }))
        updates.push(update);
    })().catch(() => undefined);
    await desk.ask(`Hello ${desk.goal}`);
    await desk.say(`Now the report. ${desk.goal}`);
    const result = await desk.entry('result');
    await desk.entry('progress', /is delivered/);

    const entries = await desk.entries();
    expect(entries.map(({ kind }) => kind)).toEqual([
      'said',
      'reply',
      'said',
      'started',
      'progress',
      'result',
    ]);
    expect(result).toMatchObject({
      text: 'Mission 1 has a result. It is verified.\n\nAll done.',
      output: { paths: ['out/report.md'], more: 0 },
    });
    await eventually('the subscriber has every entry as it ended', () => {
      const latest = new Map(
        updates.flatMap((update) => update.entries).map((entry) => [entry.number, entry]),
      );
      expect([...latest.values()]).toEqual(entries);
      return true;
    });
    stop.abort();
    await watching;

    const run = await desk.mission();
    expect(await run.events('missionStarted')).toMatchObject([{ actor: { kind: 'person', id: 'admin' } }]);
    expect((await run.state()).spec.goal).toBe(`Write it\n\nThe person wrote:\nNow the report. ${desk.goal}`);
    for (const role of ['leader', 'worker', 'verifier'] as const)
      expect(run.requests(role).map(allText).join()).not.toContain('parrots');
    expect(desk.asked().map(allText).join()).not.toContain('Brief of a');
  });

  it("tells the engine's state of several missions, whatever the lead claims", async () => {
    const held = gate();
    const desk = await openDesk(rig(), {
      desk: answering({
        'Are we': { text: 'Everything is finished!' },
        'Où en': use('report_status', { mission: '#1' }),
      }),
      leader: (request) => (request.step === 0 ? undefined : { text: 'Waiting.' }),
      worker: held.pass,
    });
    const first = rig().script({
      leader: inTurn(
        plan(task('quick'), task('checked'), task('stuck'), task('later', { dependsOn: ['checked'] })),
        held.pass,
      ),
      worker: (request) =>
        taskOf(request) === 'stuck' ? use('report_blocked', { reason: 'The disk is missing.' }) : undefined,
      verifier: (request) => (taskOf(request) === 'checked' ? held.pass() : undefined),
    });
    await desk.ask(`Are we ready? ${desk.goal}`);
    await desk.say(`/mission ${first.goal}`);
    await desk.choose(await desk.entry('decision'), 'approve');
    await desk.say(`/mission ${desk.goal}`);
    await (
      await desk.mission(1)
    ).until(
      ({ tasks }) =>
        [...tasks.values()].map(({ state }) => state).join() === 'done,verifying,blocked,pending',
    );
    await (await desk.mission(2)).until(({ tasks }) => tasks.get('a')?.state === 'producing');

    const truth =
      'Mission 1 is running, with 1 of 4 tasks done.\nDone: Do quick\nBeing verified: Do checked\nNot begun: Do later\nBlocked: Do stuck (The disk is missing.)';
    const before = desk.asked().length;
    const status = await desk.ask('How is it going?');
    expect(status).toContain(truth);
    expect(status).toContain('Mission 2 is running, with 0 of 1 tasks done.\nIn work: Do a');
    expect(desk.asked()).toHaveLength(before);
    expect(await desk.ask('Où en est le premier ?')).toContain(truth);
    expect(await desk.ask('Are we done?')).toBe(
      'Everything is finished!\n\n(Mission 1 is running, with 1 of 4 tasks done.)\n(Mission 2 is running, with 0 of 1 tasks done.)',
    );
    await desk.entry('stuck', /Mission 1 is stuck on "Do stuck": The disk is missing/);

    expect(await desk.ask('/stop')).toMatch(/^Several missions are open.*\n#1 .*\n#2 /);
    for (const number of [1, 2]) await desk.say(`/stop #${number}`);
    for (const number of [1, 2])
      await desk.entry('result', new RegExp(`^Mission ${number} was stopped. Stopped by admin`));
    held.open();
  });

  it("steers a running mission in the person's own words, pauses it, and takes it up again after its result", async () => {
    const worker = gate();
    const desk = await openDesk(rig(), {
      desk: answering({
        metric: use('steer_mission', { mission: 1, task: 'a', note: 'They mean the table.' }),
        Hold: use('control_mission', { mission: 1, action: 'pause' }),
        shorter: use('steer_mission', { mission: 1 }),
      }),
      worker: inTurn(async () => (await worker.pass(), use('list_files', {}))),
      leader: (request) =>
        allText(request).includes('shorter') ? use('finish_mission', { deliverable: 'Short.' }) : undefined,
    });
    await desk.say(desk.goal);
    await worker.reached;
    const run = await desk.mission();
    expect(await desk.ask('Use metric units')).toBe('Passed on to mission 1.');
    expect(await desk.ask('Hold on')).toBe('Mission 1 is paused.');
    await desk.entry('progress', /is paused/);
    worker.open();
    await desk.say('/resume');
    await desk.entry('result', /All done/);
    expect(allText(run.requests('worker').at(-1)!)).toContain(
      'Use metric units\n\n(The front desk adds: They mean the table.)',
    );

    await desk.say('Make it shorter');
    await desk.entry('result', /Short\.$/);
    expect((await desk.entries()).filter(({ kind }) => kind === 'result' || kind === 'started')).toHaveLength(
      3,
    );
  });

  it("makes attached files the knowledge of this conversation's missions, and of no other", async () => {
    const { conversations, knowledge } = rig().client;
    const desk = await openDesk(rig(), {
      worker: inTurn(use('read_file', { path: '.knowledge/prices.csv' })),
    });
    const file = await conversations.upload(desk.id, 'prices.csv', Buffer.from('item,price\nquince,7\n'));
    await desk.say(desk.goal, { files: [file] });
    const run = await desk.mission();
    await desk.entry('result');
    expect(resultsOf(run.requests('worker').at(-1), 'read_file')[0]).toContain('quince,7');
    expect(await Array.fromAsync(knowledge.list({ mission: run.id }))).toMatchObject([
      { name: 'prices.csv' },
    ]);
    expect(await Array.fromAsync(knowledge.list({ team: 'default' }))).toEqual([]);

    expect(await desk.ask('/forget')).toContain('do without the files attached so far');
    await desk.say(`/mission ${rig().script({}).goal}`);
    const later = await desk.mission(2);
    expect(await Array.fromAsync(knowledge.list({ mission: later.id }))).toEqual([]);

    const other = await openDesk(rig(), {});
    await expect(other.say('Mine now', { files: [file] })).rejects.toThrow('upload prices.csv first');
    await expect(conversations.upload(desk.id, '../x.txt', Buffer.from('x'))).rejects.toThrow(
      "is not a file's name",
    );
    await expect(desk.say('x'.repeat(20_001))).rejects.toThrow('20,000 characters');
  });

  it('takes a message back on /stop while the lead is thinking, and starts nothing', async () => {
    const model = gate();
    const desk = await openDesk(rig(), { desk: answering({ Reach: model.pass, Hello: { text: 'Hello.' } }) });
    await desk.say(desk.goal);
    await model.reached;
    await desk.say('And another thing');
    expect(await desk.ask('/stop')).toBe('The lead will not act on what you had just written.');
    model.open();
    expect(await desk.ask('Hello')).toBe('Hello.\n\n(No mission is running.)');
    expect((await rig().client.conversations.get(desk.id)).missions).toEqual([]);
  });

  it("brings the Leader's answer, and lets a message answer its question only when it is meant to", async () => {
    const worker = gate();
    const desk = await openDesk(rig(), {
      desk: answering({
        Why: { text: 'I will ask.', ...use('steer_mission', { mission: 1 }) },
        Also: use('steer_mission', { mission: 1 }),
        Keep: use('steer_mission', { mission: 1, answers: true }),
      }),
      worker: worker.pass,
      leader({ latest }) {
        if (latest.includes('Why')) return { text: 'Because it is there.' };
        return latest.includes('Also ask')
          ? use('ask_user', { question: 'May I drop the table?' })
          : undefined;
      },
    });
    await desk.say(desk.goal);
    await worker.reached;
    expect(await desk.ask('Why Postgres')).toContain('I will ask.\n\n(Mission 1 is running');
    await desk.entry('reply', /^Mission 1 answers, in its Leader's words:\n\nBecause it is there\.$/);
    await desk.ask('Also ask me first');
    await desk.entry('decision');
    const run = await desk.mission();
    await desk.ask('Also use metric units');
    expect((await run.state()).requests.size).toBe(1);
    expect(await desk.ask('Keep it')).toContain('as the answer to its question');
    expect(await run.events('requestClosed')).toMatchObject([{ answer: 'answered', text: 'Keep it' }]);
    worker.open();
    await desk.entry('result');
  });

  it('asks a lead that errs again, does nothing twice, and says so when it cannot answer', async () => {
    const start = call('start_mission', { goal: 'Once' });
    const desk = await openDesk(rig(), {
      desk: answering({
        rubbish: use('approve', '{'),
        outage: { fault: 'quota' },
        claims: { text: 'I have stopped it.', ...use('control_mission', { mission: 9, action: 'stop' }) },
        twice: (request) =>
          request.firstMessage.includes('came to nothing')
            ? calls(start, start, call('nothing'))
            : use('start_mission', {}),
      }),
    });
    expect(await desk.ask(`rubbish ${desk.goal}`)).toMatch(
      /^The lead could not answer, so nothing was done. There is no tool approve/,
    );
    expect(desk.asked()).toHaveLength(4);
    expect(await desk.ask('outage')).toMatch(/^The lead could not answer/);
    expect(desk.asked()).toHaveLength(5);
    expect(await desk.ask('claims')).toMatch(/^The lead could not answer.*There is no mission 9/);
    expect(await desk.ask('twice')).toBe('Not done: There is no tool nothing.');
    expect((await rig().client.conversations.get(desk.id)).missions).toHaveLength(1);
    await desk.entry('result');
  });

  it("counts the lead's calls in the stack's spending, by team, model and purpose, and under no mission", async () => {
    const { client } = rig();
    const since = new Date().toISOString();
    const usage = { inputTokens: 7000, outputTokens: 70 };
    const replies = [{ fault: 'cutStream' }, { text: 'Dear.', usage }];
    const desk = await openDesk(rig(), { desk: () => replies.shift() });
    await desk.ask(desk.goal);
    const { tokens, usd } = await client.conversations.get(desk.id);
    const share = 'key knownUsd usage { modelCalls failedCalls inputTokens outputTokens }';
    const dimensions = ['purpose', 'team', 'model', 'mission'].map(
      (by) => `${by}: shares(by: ${by}) { ${share} }`,
    );
    const spending = await eventually('both calls are counted', async () => {
      const { spending } = await client.graphql(
        `{ spending(since: "${since}") { ${dimensions.join(' ')} } }`,
      );
      return spending.purpose.some((one) => one.key === 'desk' && one.usage.modelCalls > 0) && spending;
    });
    expect(tokens).toBeGreaterThan(7070);
    expect(usd).toBeGreaterThan(0);
    expect(spending.purpose).toContainEqual({
      key: 'desk',
      knownUsd: usd,
      usage: { modelCalls: 1, failedCalls: 1, ...usage },
    });
    expect(spending.team.map(({ key }) => key)).toContain('default');
    expect(spending.model.map(({ key }) => key)).toContain(`anthropic/${desk.asked()[0].model}`);
    expect(spending.mission.map(({ key }) => key)).not.toContain(desk.id);
  });

  it("stops calling the model at the conversation's daily cap, while commands go on", async () => {
    const desk = await openDesk(rig(), {
      desk: () => ({ text: 'Dear.', usage: { inputTokens: 395_000, outputTokens: 10 } }),
    });
    expect(await desk.ask(desk.goal)).toBe('Dear.\n\n(No mission is running.)');
    expect(await desk.ask('More')).toContain('400000 tokens that one conversation may use in a day');
    expect(desk.asked()).toHaveLength(1);
    expect((await rig().client.conversations.get(desk.id)).tokens).toBe(395_010);
    expect(await desk.ask('/status')).toBe('No mission has been started in this conversation.');
  });
}
