import { planCall, textToSummarise, threadDecider, worstCase, foresee } from '../index.js';
import { ENGINE, Journal, refusalOf, typesOf } from '../log/journal.fixture.js';
import { checkTranscript } from '../mission/simulation/invariants.fixture.js';
import { affordableOutput } from './quote.js';

const TERMS = { contextWindow: 200_000, maxOutputTokens: 4000, rates: { input: 3, output: 15 } };
const PLENTY = { microUsd: 1e9, tokens: 1e9 };
const usage = (inputTokens) => ({ usage: { inputTokens, outputTokens: 10 }, microUsd: 5, estimated: false });
const result = (key) => ({ key, output: 'ok', isError: false });

/** A thread that has its brief, and whose first turn is claimed. */
class Conversation {
  journal = new Journal(threadDecider, 'thread-1');
  version = 0;

  constructor(readonly stepsPerTurn = 100) {
    this.mail('The brief');
    this.claim();
  }

  get state() {
    return this.journal.state;
  }

  get outcome() {
    return this.state.reports.at(-1)?.outcome;
  }

  deliver(delivery, version = ++this.version) {
    const open = { profile: { system: 'Work', tools: [], contextTokens: 50_000 }, snapshot: 'empty' };
    const limits = { stepsPerTurn: this.stepsPerTurn, stepTimeoutSeconds: 60 };
    const deliveries = [{ version, wakes: false, ...delivery }];
    return this.journal.send({ type: 'sync', open, purpose: 'producing', limits, deliveries }, ENGINE);
  }

  mail(text, version?) {
    return this.deliver({ wakes: true, mail: { from: ENGINE, text } }, version);
  }

  claim(takeOver = false) {
    return this.journal.send({ type: 'claim', turn: this.state.turnNumber, runner: 'r', takeOver }, ENGINE);
  }

  run(command) {
    return this.journal.send({ epoch: this.state.epoch, ...command }, ENGINE);
  }

  proceed(next?, ...outcomes) {
    return this.run({ type: 'proceed', outcomes, next });
  }

  call(loan = PLENTY, lower = false) {
    return this.proceed({ kind: 'call', terms: TERMS, loan, lower });
  }

  reply(names, { end = 'complete', tokens = 100 } = {}) {
    const toolCalls = names.map((name) => ({ id: name, name, arguments: '{}' }));
    return this.run({ type: 'recordReply', reply: { text: '', toolCalls, end }, settlement: usage(tokens) });
  }

  step(names, options?) {
    this.call();
    return this.reply(names, options);
  }

  fail(kind, fields = {}) {
    return this.run({
      type: 'recordFailure',
      failure: { kind, message: kind, ...fields },
      mayBeBilled: false,
    });
  }

  answerAll() {
    const open = this.state.batch?.filter((pending) => !pending.result) ?? [];
    return this.proceed(undefined, ...open.map(({ key }) => result(key)));
  }
}

describe('commands that share a commit', () => {
  const reply = { text: '', toolCalls: [{ id: 'a', name: 'read_file', arguments: '{}' }], end: 'complete' };
  const next = { kind: 'call', terms: TERMS, loan: PLENTY };
  const commands = [
    { type: 'recordReply', epoch: 1, reply, settlement: usage(100) },
    { type: 'proceed', epoch: 1, outcomes: [result('1.1')], next },
  ];

  it('lead where two commits would, with mail that came meanwhile', () => {
    const [one, two] = [new Conversation(), new Conversation()];
    for (const thread of [one, two]) {
      thread.call();
      thread.mail('Meanwhile');
    }
    const before = structuredClone(one.state);
    expect(foresee(one.state, commands[0], { id: 'thread-1' }).batch).toMatchObject([{ key: '1.1' }]);
    expect(one.state).toEqual(before);
    expect(typesOf(one.run({ type: 'together', commands }))).toEqual([
      'callAnswered',
      'toolFinished',
      'callStarted',
    ]);
    for (const command of commands) two.run(command);
    expect(one.state).toEqual(two.state);
  });

  it('are all refused where another runner has claimed the turn at the same epoch', () => {
    const claim = { type: 'claim', turn: 1, runner: 'late', takeOver: false };
    const start = { type: 'proceed', epoch: 1, outcomes: [], next };
    expect(refusalOf(() => new Conversation().run({ type: 'together', commands: [claim, start] }))).toMatch(
      /^conflict/,
    );
  });
});

describe('owning a turn', () => {
  it('Stale owner: only a redelivery takes a turn over, and the old runner then writes nothing', () => {
    const thread = new Conversation();
    thread.step(['deploy']);
    expect(refusalOf(() => thread.claim())).toMatch(/^conflict/);
    thread.claim(true);
    const stale = { type: 'proceed', epoch: 1, outcomes: [], next: { kind: 'tool', key: '1.1' } };
    expect(refusalOf(() => thread.run(stale))).toMatch(/^fenced/);
  });

  it('keeps a committed reply across a takeover, and calls a started tool unknown rather than repeat it', () => {
    const thread = new Conversation();
    thread.step(['deploy', 'read']);
    thread.proceed({ kind: 'tool', key: '1.1' });
    expect(refusalOf(() => thread.proceed({ kind: 'tool', key: '1.1' }))).toMatch(/^conflict/);
    thread.claim(true);
    expect(thread.state.batch.map((pending) => pending.result?.output)).toEqual([
      expect.stringContaining('unknown'),
      undefined,
    ]);
    expect(refusalOf(() => thread.proceed(undefined, result('1.1')))).toMatch(/^conflict/);
  });

  it('bounds the runners that one step may cost', () => {
    const thread = new Conversation();
    for (let lost = 0; lost < 9; lost++) thread.claim(true);
    expect(thread.outcome).toMatchObject({ kind: 'fault', cause: 'crashes' });
  });

  it('writes nothing once it is closed', () => {
    const thread = new Conversation();
    thread.call();
    expect(typesOf(thread.deliver({ control: 'close' }))).toEqual([
      'synced',
      'callFailed',
      'turnEnded',
      'threadClosed',
    ]);
    expect(thread.mail('Wake up')).toEqual([]);
    expect(refusalOf(() => thread.claim(true))).toMatch(/^fenced/);
  });
});

describe('paying for calls', () => {
  it('starts none that the loan does not cover, and lowers the output limit only when told to', () => {
    const thread = new Conversation();
    const loan = { ...PLENTY, tokens: 3000 };
    expect(thread.call({ ...PLENTY, tokens: 1500 }, true)).toEqual([]);
    expect(thread.call(loan)).toEqual([]);
    expect(thread.call(loan, true)[0].call.reserved.tokens).toBe(3000);
  });

  it('never rounds an output limit past the funds', () => {
    const terms = { ...TERMS, rates: { input: 0.1, output: 0.3 } };
    for (let microUsd = 420; microUsd < 1300; microUsd++) {
      const plan = { kind: 'step', inputBound: 1007, maxOutputTokens: 4000 };
      const output = affordableOutput(plan, terms, { ...PLENTY, microUsd });
      expect(worstCase(plan, terms, output).microUsd).toBeLessThanOrEqual(microUsd);
    }
  });

  it('charges a lost call its reservation, and a refused one nothing', () => {
    const thread = new Conversation();
    thread.call();
    thread.fail('rateLimit');
    const { reserved } = thread.call()[0].call;
    thread.claim(true);
    expect(thread.state.turn.spent).toEqual(reserved);
  });

  it('records a provider that reports more than was reserved', () => {
    expect(new Conversation().step([], { tokens: 1e6 })[0].overrun).toBe(true);
  });
});

describe('mail', () => {
  it('enters the transcript once, after the open results and before the next request', () => {
    const thread = new Conversation();
    thread.step(['a', 'b']);
    thread.mail('Correction');
    expect(thread.mail('Correction', thread.version)).toEqual([]);
    thread.answerAll();
    thread.call();
    expect(thread.state.transcript.map(({ kind, text }) => text ?? kind)).toEqual([
      'The brief',
      'reply',
      'results',
      'Correction',
    ]);
  });

  it('that arrives during the last call brings another turn, in the commit that ends this one', () => {
    const thread = new Conversation();
    thread.call();
    thread.mail('And this');
    expect(typesOf(thread.reply([]))).toEqual(['callAnswered', 'turnEnded', 'turnRequested']);
  });

  it('waits out a pause', () => {
    const thread = new Conversation();
    thread.deliver({ control: 'pause' });
    expect(typesOf(thread.call())).toEqual(['turnEnded']);
    expect(typesOf(thread.mail('Hello'))).not.toContain('turnRequested');
    expect(typesOf(thread.deliver({ control: 'resume' }))).toContain('turnRequested');
  });
});

describe('a ruling', () => {
  it('is the only thing that wakes a thread that waits for one, and holds for that call alone', () => {
    const thread = new Conversation();
    thread.step(['deploy', 'deploy']);
    thread.proceed({ kind: 'end', outcome: { kind: 'approval' } });
    expect(typesOf(thread.mail('I approve'))).not.toContain('turnRequested');
    thread.deliver({ wakes: true, ruling: { key: '1.1', approved: false } });
    thread.claim();
    expect(thread.state.batch.map(({ ruling }) => ruling?.approved)).toEqual([false, undefined]);
    expect(refusalOf(() => thread.proceed({ kind: 'tool', key: '1.1' }))).toMatch(/^forbidden/);
  });
});

describe('the bounds on a turn', () => {
  function repeatUntilEnd(thread, action) {
    let count = 0;
    while (thread.state.turn && count < 50) action(++count);
    return { count, ...thread.outcome };
  }

  it.each([
    ['one call', () => 'a', 5],
    ['two calls in turn', (count) => `t${count % 2}`, 9],
  ])('warn of %s that is repeated, and then end it', (_, name, count) => {
    const thread = new Conversation();
    const ending = repeatUntilEnd(
      thread,
      (number) => thread.step([name(number)]) && thread.state.turn && thread.answerAll(),
    );
    expect(ending).toMatchObject({ count, cause: 'loop' });
    expect(JSON.stringify(thread.state.transcript)).toContain('same call 3 times');
  });

  it('let a call be repeated while the files change, up to the steps of a turn', () => {
    const thread = new Conversation(12);
    const ending = repeatUntilEnd(thread, (count) => {
      if (thread.call()[0].type !== 'callStarted') return;
      thread.reply(['test']);
      thread.proceed(undefined, { ...result(`${count}.1`), snapshot: `s${count}` });
    });
    expect(ending).toMatchObject({ count: 13, cause: 'steps' });
  });

  it('run nothing of a truncated reply, and end after five', () => {
    const thread = new Conversation();
    for (let count = 0; count < 5; count++) thread.step(['write'], { end: 'truncated' });
    expect(thread.state.batch).toBeUndefined();
    thread.call();
    expect(thread.outcome).toMatchObject({ cause: 'mistakes', reason: expect.stringContaining('cut off') });
  });

  it('tell a model that runs on in prose to call a tool', () => {
    const thread = new Conversation();
    thread.step([], { end: 'truncated' });
    expect(JSON.stringify(thread.state.inbox)).toContain('It held no tool call');
  });

  it.each([
    ['unavailable', {}, 6, 'outage'],
    ['aborted', {}, 6, 'outage'],
    ['rateLimit', {}, 20, 'outage'],
    ['rateLimit', { retryAfterMs: 61_000 }, 1, 'outage'],
    ['overflow', {}, 1, 'model'],
  ])('end it after failures of the kind %s %j', (kind, fields, count, cause) => {
    const thread = new Conversation();
    expect(repeatUntilEnd(thread, () => thread.call() && thread.fail(kind, fields))).toMatchObject({
      count,
      cause,
    });
  });
});

describe('Broken transcript', () => {
  const LONG = { tokens: 60_000 };
  const MOVES = [
    (thread) => thread.call(),
    (thread) => thread.reply(['a', 'b', 'c'], LONG),
    (thread) => thread.proceed({ kind: 'tool', key: '2.1' }),
    (thread) => thread.proceed(undefined, result('2.1')),
    (thread) => thread.proceed(undefined, result('2.3')),
    (thread) => thread.proceed(undefined, result('2.2')),
  ];
  const BREAKS = {
    'an abort': (thread) => [thread.deliver({ control: 'abort' }), thread.claim()],
    'a crash': (thread) => [thread.claim(true), thread.answerAll()],
  };
  const cases = Object.keys(BREAKS).flatMap((name) => MOVES.map((_, index) => [name, index + 1]));

  it.each(cases)('compacts twice running after %s at position %d of a batch', (name, position) => {
    const thread = new Conversation();
    thread.step(['first']);
    thread.answerAll();
    for (const move of MOVES.slice(0, position)) move(thread);
    thread.mail('Correction');
    BREAKS[name](thread);
    if (position === 1) {
      // The long reply never came, so here it is the provider that finds the conversation too long.
      thread.call();
      thread.fail('overflow');
    }
    checkTranscript(thread.state.transcript);

    for (const unread of [['Correction'], []]) {
      expect(thread.call()[0].call.kind).toBe('summary');
      thread.run({ type: 'compact', text: 'Summary', settlement: usage(100) });
      expect(thread.call()[0].call.kind).toBe('step');
      expect(thread.state.transcript.map(({ text }) => text)).toEqual(['Summary', ...unread]);
      thread.reply(['x', 'y'], LONG);
      thread.answerAll();
      checkTranscript(thread.state.transcript);
    }
  });

  it("compacts within a small model's window, from a text that fits it", () => {
    const thread = new Conversation();
    const small = { ...TERMS, contextWindow: 8000 };
    thread.mail('é'.repeat(20_000));
    thread.step(['a'], { tokens: 7000 });
    thread.answerAll();
    expect([TERMS, small].map((terms) => planCall(thread.state, terms).kind)).toEqual(['step', 'summary']);
    expect(textToSummarise(thread.state, small).length).toBeLessThan(11_000);
  });
});
