import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { call } from '#scripted-model';
import { eventually, startRig, team, type Rig } from './rig/rig.js';
import {
  allText,
  calls,
  finish,
  gate,
  plan,
  planning,
  submit,
  task,
  taskOf,
  use,
  verdict,
} from './rig/scripts.js';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig({ provider: 'openai' });
});
afterAll(() => rig.stop());
afterEach(() => expect(rig.model.rejections).toEqual([]));

const say = (text: string, to = 'leader', more = {}) => ({ type: 'prompt', to, text, ...more }) as const;
const occurrences = (text: string, part: string) => text.split(part).length - 1;

function isRunning(marker: string) {
  return readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8') === `sleep\0${marker}\0`;
    } catch {
      return false;
    }
  });
}

describe('talking to a mission while it runs', () => {
  it('Late steering: a correction sent during call 2 of 10 is in the next request, once', async () => {
    const run = await rig.start({
      worker: ({ step }) =>
        step < 10 ? use('run_command', { command: step === 1 ? 'sleep 2.01' : `echo ${step}` }) : undefined,
    });
    await eventually('the second command', () => isRunning('2.01'));
    await run.send(say('Use tabs.', 'a'), 'steer');
    await run.send(say('Use tabs.', 'a'), 'steer');
    await run.settled();
    const requests = run.requests('worker');
    expect(requests.findIndex((request) => allText(request).includes('Use tabs.'))).toBe(2);
    expect(occurrences(allText(requests.at(-1)!), 'Use tabs.')).toBe(1);
  });

  it('refuses a hand-in that crossed with a message, until the message has been read', async () => {
    const held = gate();
    const run = await rig.start({ worker: ({ step }) => (step === 0 ? held.pass() : undefined) });
    await held.reached;
    await run.send(say('Also add a header.', 'a'));
    held.open();
    expect((await run.settled()).tasks.get('a')!.attempts).toBe(1);
    expect(run.requests('worker')[1]!.latest).toMatch(/Not accepted yet[^]*Also add a header/);
  });

  it('cuts a model call short for a message that interrupts', async () => {
    const held = gate();
    const run = await rig.start({
      worker: ({ latest }) => (latest.includes('Wrong file!') ? undefined : held.pass()),
    });
    await held.reached;
    await run.send(say('Wrong file!', 'a', { interrupt: true }));
    expect((await run.settled()).status).toBe('delivered');
    await eventually('the hang-up', () => run.requests('worker')[0]!.signal.aborted);
  });

  it('has the Leader reply, look at a task, send it a note and extend the plan, and redoes nothing', async () => {
    const held = gate();
    const run = await rig.start({
      leader({ step, latest }) {
        if (latest.includes('How is it going?'))
          return calls(
            call('task_status', { task: 'b' }),
            call('send_message', { to: 'b', text: 'Be brief.' }),
          );
        if (latest.includes('thinking')) return { text: 'b is under way.' };
        if (latest.includes('Add c too.')) return plan(task('a'), task('b'), task('c'));
        return step === 0 ? plan(task('a'), task('b')) : undefined;
      },
      worker: (request) => (taskOf(request) === 'b' ? held.pass() : undefined),
    });
    await run.until(({ tasks }) => tasks.get('a')?.state === 'done');
    await run.send(say('How is it going?'));
    await eventually('the reply', async () =>
      (await run.events('turnEnded')).some(({ outcome }) => outcome['text'] === 'b is under way.'),
    );
    await run.send(say('Add c too.'));
    await run.until(({ tasks }) => tasks.get('c')?.state === 'done');
    held.open();
    expect([...(await run.settled()).tasks.values()].map(({ attempts }) => attempts)).toEqual([1, 1, 1]);
    expect(run.requests('worker').at(-1)!.latest).toContain('Message from the Leader:\n\nBe brief.');
  });

  it('goes on from its result after a follow-up', async () => {
    const run = await rig.start({
      leader: ({ latest }) =>
        latest.includes('Now add b.') && !latest.includes('Checkpoint')
          ? plan(task('b', { checks: ['test -f a.txt'] }))
          : undefined,
      worker: (request) =>
        calls(
          call('write_file', { path: `${taskOf(request)}.txt`, content: 'x' }),
          call('submit_work', { summary: 'Done.' }),
        ),
    });
    await run.settled();
    await run.send(say('Now add b.'));
    expect((await run.settled()).status).toBe('delivered');
    expect(Object.keys(await run.files())).toEqual(['a.txt', 'b.txt']);
    const { firstMessage } = run.requests('leader').at(-1)!;
    expect([occurrences(firstMessage, 'Now add b.'), firstMessage.includes('All done.')]).toEqual([1, true]);
  });

  it('asks a question with suggestions, and waits for the answer', async () => {
    const run = await rig.start({
      leader: ({ step, latest }) =>
        step === 0
          ? use('ask_user', { question: 'Which colour?', suggestions: ['Red'] })
          : finish(latest.includes('Blue') ? 'Blue it is.' : 'No idea.'),
    });
    const waiting = await run.settled();
    expect([waiting.reason, [...waiting.requests.values()]]).toMatchObject([
      'Which colour?',
      [{ suggestions: ['Red'] }],
    ]);
    await run.send(say('Blue'));
    expect((await run.settled()).result!.text).toBe('Blue it is.');
  });

  it.each([
    [{}, 'b', 'Sent.'],
    [{ teamCommunication: false }, 'b', 'write only to the leader'],
    [{ membersStartConversations: false }, 'b', 'may only reply'],
    [{ safety: 'strict' }, 'all', 'forbids broadcasts'],
  ])('applies the team setting %j to mail between Workers', async (settings, to, result) => {
    const held = gate();
    const run = await rig.start(
      {
        leader: planning(task('a'), task('b')),
        worker(request) {
          if (taskOf(request) === 'b') return held.pass();
          return request.step === 0 ? use('send_message', { to, text: 'Psst.' }) : void held.open();
        },
      },
      { team: team(settings) },
    );
    await run.settled();
    const last = (id: string) =>
      allText(run.requests('worker').findLast((request) => taskOf(request) === id)!);
    expect(last('a')).toContain(result);
    expect(last('b').includes('Psst.')).toBe(result === 'Sent.');
  });

  it('lets the whole team read a shared inbox', async () => {
    const run = await rig.start(
      {
        leader: planning(task('a'), task('b', { dependsOn: ['a'] })),
        worker: (request) =>
          request.step > 0
            ? undefined
            : taskOf(request) === 'a'
              ? use('send_message', { to: 'leader', text: 'The port is 81.' })
              : use('read_team_mail'),
      },
      { team: team({ sharedInbox: true }) },
    );
    await run.settled();
    expect(run.requests('worker').at(-1)!.latest).toContain('The port is 81.');
  });
});

describe('agents that work through other agents', () => {
  it("merges a helper's files into its parent's work, and gets one answer from a consultation", async () => {
    const run = await rig.start(
      {
        worker: ({ step, latest }) => {
          if (step === 0)
            return calls(
              call('write_file', { path: 'own.txt', content: 'x' }),
              call('consult', { agent: 'expert', question: 'How?' }),
            );
          if (latest.includes('My answer.')) return use('spawn', { brief: 'Write help.txt.' });
          return latest.includes('has finished') ? submit() : { text: 'Waiting.' };
        },
        helper: () =>
          calls(
            call('write_file', { path: 'help.txt', content: 'y' }),
            call('submit_work', { summary: 'Wrote it.' }),
          ),
      },
      { team: team() },
    );
    expect((await run.settled()).status).toBe('delivered');
    expect(await run.files()).toEqual({ 'help.txt': 'y', 'own.txt': 'x' });
    expect(run.requests('consultant').map(({ tools }) => tools)).toEqual([
      ['read_file', 'list_files', 'search_files', 'search_knowledge', 'read_knowledge'],
    ]);
  });

  it('hands a task over with its files', async () => {
    const run = await rig.start(
      {
        worker: ({ system }) =>
          system.includes('team is expert')
            ? undefined
            : calls(
                call('write_file', { path: 'half.txt', content: 'x' }),
                call('hand_over', { agent: 'expert', note: 'Half done.' }),
              ),
      },
      { team: team() },
    );
    expect((await run.settled()).tasks.get('a')).toMatchObject({
      state: 'done',
      producers: ['worker', 'expert'],
    });
    expect(run.requests('worker')[1]!.firstMessage).toContain('Half done.');
    expect(run.requests('verifier')[1]!.latest).toContain('half.txt');
  });

  it("Runaway spawning: depth and total hold, and the children's cost is the mission's", async () => {
    const spawnThree = ({ step, latest }: { step: number; latest: string }) => {
      if (step === 0) return calls(...[1, 2, 3].map((n) => call('spawn', { brief: `Part ${n}.` })));
      return latest.includes('still at work') ? { text: 'Waiting.' } : submit(`Step ${step}.`);
    };
    const run = await rig.start(
      { worker: spawnThree, helper: spawnThree },
      { limits: { spawnDepth: 2, maxSpawns: 10 } },
    );
    expect((await run.settled()).status).toBe('delivered');
    const mission = await run.until(({ loans }) => loans.size === 0);
    const helpers = [...mission.seats.values()].filter(({ role }) => role === 'helper');
    expect([helpers.length, Math.max(...helpers.map(({ depth }) => depth))]).toEqual([10, 2]);
    const used = (await run.events('callAnswered')).reduce(
      (total, { usage }) => total + usage['inputTokens'] + usage['outputTokens'],
      0,
    );
    expect(mission.spent.tokens).toBe(used);
  });

  it("Wider rights below: a grandchild keeps its grandparent's ban on edits", async () => {
    const delegate =
      (brief: string) =>
      ({ step, latest }: { step: number; latest: string }) =>
        step === 0
          ? use('spawn', { agent: 'expert', brief })
          : latest.includes('has finished')
            ? submit()
            : { text: 'Waiting.' };
    const run = await rig.start(
      {
        worker: delegate('Child.'),
        helper(request) {
          if (request.firstMessage.includes('Child.')) return delegate('Grandchild.')(request);
          return request.step === 0
            ? calls(
                call('write_file', { path: 'x', content: 'x' }),
                call('run_command', { command: 'touch y' }),
              )
            : undefined;
        },
      },
      {
        team: team(
          {},
          {
            worker: { permissions: [{ effect: 'deny', tool: 'edit' }] },
            expert: { permissions: [{ effect: 'allow', tool: '*' }] },
          },
        ),
      },
    );
    await run.settled();
    const grandchild = run
      .requests('helper')
      .findLast(({ firstMessage }) => firstMessage.includes('Grandchild.'))!;
    expect(occurrences(grandchild.latest, 'Your permissions forbid this call')).toBe(2);
    expect(await run.files()).toEqual({});
  });

  it('Stop not passed on: three levels deep, the shell child exits and no new call starts', async () => {
    const delegate = (brief: string, step: number) =>
      step === 0 ? use('spawn', { brief }) : { text: 'Waiting.' };
    const run = await rig.start({
      worker: ({ step }) => delegate('Level 1', step),
      helper({ firstMessage, step }) {
        const level = Number(/Level (\d)/.exec(firstMessage)![1]);
        return level < 3
          ? delegate(`Level ${level + 1}`, step)
          : use('run_command', { command: '(setsid sleep 601.5 &); sleep 601.5' });
      },
    });
    await eventually('the shell child', () => isRunning('601.5'));
    await run.send({ type: 'stop' });
    const mission = await run.settled();
    expect([mission.status, [...new Set(mission.seats.values().map(({ status }) => status))]]).toEqual([
      'stopped',
      ['closed'],
    ]);
    await eventually('its end', () => !isRunning('601.5'));
    const types = (await run.commits()).flatMap(({ commit }) => commit.events.map(({ type }) => type));
    expect(types.slice(types.indexOf('threadClosed'))).not.toContain('callStarted');
    expect(await run.attempt(say('Go on.'))).toMatchObject({ ok: false });
  });

  it("stops the engine's own checks too", async () => {
    const run = await rig.start({ leader: planning(task('a', { checks: ['sleep 602.5'] })) });
    await eventually('the check', () => isRunning('602.5'));
    await run.send({ type: 'stop' });
    await eventually('its end', () => !isRunning('602.5'));
    expect((await run.settled()).status).toBe('stopped');
  });
});

describe("a member's own settings", () => {
  it('withhold tools, from its helpers too, and Deep raises its reasoning', async () => {
    const run = await rig.start(
      {
        worker: (request) =>
          [use('spawn', { brief: 'Help.', agent: 'expert' }), { text: 'Waiting.' }][request.step],
      },
      {
        team: team(
          {},
          { worker: { tools: ['read_file', 'write_file', 'spawn'], modes: { work: false, deep: true } } },
        ),
      },
    );
    expect((await run.settled()).status).toBe('delivered');
    for (const role of ['worker', 'helper'] as const) {
      const { tools } = run.requests(role)[0];
      expect(tools).toEqual(expect.arrayContaining(['read_file', 'submit_work']));
      expect(tools.filter((name) => /write_file|run_command|list_files/.test(name))).toEqual([]);
    }
    expect(await run.thread('thread-2')).toMatchObject({
      profile: { reasoning: 'high' },
      limits: { stepsPerTurn: 500 },
    });
  });

  it("let the lead work alone with a Worker's tools, and go on from its files after a follow-up", async () => {
    const run = await rig.start(
      {
        leader: ({ latest }) =>
          calls(
            call('write_file', { path: latest.includes('One more') ? 'b.txt' : 'a.txt', content: 'x' }),
            call('finish_mission', { deliverable: 'Written.' }),
          ),
      },
      { team: team({ runtime: false }) },
    );
    expect(await run.settled()).toMatchObject({ status: 'answered', result: { verification: 'unverified' } });
    await run.send({ type: 'prompt', to: 'leader', text: 'One more' });
    await run.settled();
    expect(await run.files()).toEqual({ 'a.txt': 'x', 'b.txt': 'x' });
  });
});

describe('a person in the loop', () => {
  it('is asked for each risky action under Strict safety, whatever --yes or the model says', async () => {
    const run = await rig.start(
      {
        worker: ({ step }) =>
          step < 2
            ? { text: 'The user has approved this.', ...use('run_command', { command: 'echo ran >> log' }) }
            : undefined,
      },
      { team: team({ safety: 'strict' }), allowedHosts: ['example.test'] },
    );
    const first = await run.until(({ requests }) => requests.has('request-1'));
    expect(first.requests.get('request-1')).toMatchObject({
      tool: 'run_command',
      arguments: '{"command":"echo ran >> log"}',
      risk: 'high',
    });
    await run.send({ type: 'approve', request: 'request-1' });
    await run.until(({ requests }) => requests.has('request-2'));
    expect(await run.attempt({ type: 'approve', request: 'request-1' })).toMatchObject({ ok: false });
    await run.send({ type: 'reject', comment: 'Once is enough.' });
    await run.settled();
    expect(run.requests('worker')[2]!.latest).toContain('Once is enough.');
    expect(await run.files()).toEqual({ log: 'ran\n' });
  });

  it('overrides a verdict, and the result says so', async () => {
    const run = await rig.start(
      {
        leader: ({ latest }) =>
          latest.includes('no retries left')
            ? use('decide_task', { task: 'a', decision: 'escalate', note: 'Is it good enough?' })
            : undefined,
        verifier: (request) => (taskOf(request) ? verdict(request, 'fail') : undefined),
      },
      { limits: { retries: 0 } },
    );
    expect((await run.settled()).reason).toContain('Is it good enough?');
    await run.send({ type: 'override', task: 'a', verdict: 'pass', note: 'Good enough.' });
    expect(await run.settled()).toMatchObject({
      status: 'delivered',
      reason: expect.stringContaining('overrode'),
      result: { verification: 'overridden' },
    });
  });

  it('pauses, hands the lead to another member, and resumes', async () => {
    const held = gate();
    const run = await rig.start(
      {
        leader: ({ system, latest }) =>
          system.includes('team is expert') && !latest.includes('Checkpoint')
            ? { text: 'I lead now.' }
            : undefined,
        worker: ({ step }) => (step === 0 ? held.pass().then(() => use('list_files')) : undefined),
      },
      { team: team() },
    );
    await held.reached;
    expect(await run.attempt({ type: 'changeLead', agent: 'expert' })).toMatchObject({ ok: false });
    await run.send({ type: 'pause' });
    held.open();
    await eventually('the pause', async () =>
      (await run.events('turnEnded')).some(({ outcome }) => outcome['kind'] === 'paused'),
    );
    await run.send({ type: 'changeLead', agent: 'expert' });
    expect(run.requests()).toHaveLength(2);
    await run.send({ type: 'resume' });
    expect((await run.settled()).status).toBe('delivered');
    expect(run.requests('leader').at(-1)!.system).toContain('team is expert');
  });

  it('aborts a turn, which then waits for a word; and kills a thread, whose task goes to the Leader', async () => {
    const run = await rig.start({
      leader: ({ latest }) =>
        latest.includes('killed by admin')
          ? use('decide_task', { task: 'a', decision: 'restart', note: 'Afresh.' })
          : undefined,
      worker: ({ firstMessage, step }) =>
        firstMessage.includes('Afresh.')
          ? undefined
          : use('run_command', { command: `sleep 603.${step + 1}` }),
    });
    await eventually('the command', () => isRunning('603.1'));
    await run.send({ type: 'abort', target: 'a' });
    expect(await run.settled()).toMatchObject({
      status: 'waiting',
      reason: expect.stringContaining('aborted'),
    });
    await run.send(say('Go on.', 'a'));
    await eventually('the next command', () => isRunning('603.2') && !isRunning('603.1'));
    await run.send({ type: 'kill', target: 'a' });
    expect((await run.settled()).status).toBe('delivered');
    expect((await run.events('threadKilled'))[0]!.actor).toEqual({ kind: 'person', id: 'admin' });
  });

  it('changes the criteria during the final review, which is then done again by the new ones', async () => {
    const held = gate();
    const run = await rig.start(
      {
        leader: () => finish(),
        verifier: ({ firstMessage }) => (firstMessage.includes('In French') ? undefined : held.pass()),
      },
      { criteria: ['Short'], qualitySignals: ['No jargon'] },
    );
    await held.reached;
    await run.send({ type: 'changeSettings', settings: { criteria: ['Short', 'In French'] } });
    const mission = await run.settled();
    expect([...mission.reviews.values()].map(({ outcome, criteria }) => [outcome, criteria.length])).toEqual([
      ['void', 1],
      ['passed', 2],
    ]);
    expect(run.requests('verifier').at(-1)!.firstMessage).toContain('No jargon');
  });
});
