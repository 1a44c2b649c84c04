import { getEventListeners, once } from 'node:events';
import { afterEach, describe, expect, it } from '@jest/globals';
import { planCall, REASONING_LEVELS } from '#domain';
import { call, evidenceIds, startScriptedModel } from '#scripted-model';
import { Conversation, TOOLS } from './conversation.js';
import { picture } from './png.js';

const PROVIDERS = ['anthropic', 'openai', 'compatible'];
const PREFIXES = { anthropic: 'ANTHROPIC', openai: 'OPENAI', compatible: 'MUSTERLOG_COMPATIBLE' };
const read = (path) => call('read_file', { path });

let server;
afterEach(() => server.close());

/** `script` is a function, or the replies in order. */
async function serve(script, options = {}) {
  const next = Array.isArray(script) ? () => script.shift() ?? { text: 'Done.' } : script;
  server = await startScriptedModel({ script: next, ...options });
}

describe.each(PROVIDERS)('the %s adapter', (provider) => {
  async function start(script, { env = {}, ...options } = {}) {
    await serve(script, options);
    return new Conversation({ ...server.env(provider), ...env });
  }

  it('streams text and thinking apart', async () => {
    const talk = await start([{ thinking: 'Let me see.', text: 'Ça marche 🎉 了' }]);
    const { reply } = await talk.step();
    expect(reply).toMatchObject({
      text: 'Ça marche 🎉 了',
      thinking: 'Let me see.',
      toolCalls: [],
      end: 'complete',
    });
    expect([talk.streamed('text'), talk.streamed('thinking')]).toEqual([reply.text, reply.thinking]);
    expect(server.requests[0]).toMatchObject({
      system: 'You are a Worker.',
      tools: ['read_file', 'submit_work'],
      role: 'worker',
      firstMessage: 'Fix the bug.',
      step: 0,
      maxOutputTokens: 4000,
    });
  });

  it('pairs parallel calls with their results, and puts later messages after them', async () => {
    const talk = await start([
      { thinking: 'Both.', text: 'Reading.', calls: [read('a'), call('submit_work')] },
    ]);
    const { reply } = await talk.call();
    expect(reply.toolCalls).toMatchObject([
      { name: 'read_file', arguments: '{"path":"a"}' },
      { name: 'submit_work', arguments: '{}' },
    ]);
    const results = [
      { output: 'evidence: e1\nexit 1', isError: true },
      { output: 'accepted', isError: false },
    ];
    talk.transcript.push({ kind: 'results', results });
    talk.say('Hurry.');
    talk.say('But be careful.');
    await talk.step();
    const [, second] = server.requests;
    expect(second.messages.slice(1, 4)).toMatchObject([
      { role: 'assistant', text: 'Reading.', calls: reply.toolCalls.map(({ id }) => ({ id })) },
      { role: 'tool', name: 'read_file', text: 'evidence: e1\nexit 1', isError: true },
      { role: 'tool', name: 'submit_work', text: 'accepted', isError: false },
    ]);
    expect(second).toMatchObject({
      step: 1,
      latest: 'evidence: e1\nexit 1\n\naccepted\n\nHurry.\n\nBut be careful.',
    });
    expect(evidenceIds(second)).toEqual(['e1']);
  });

  it('replays reasoning, and only ever appends to a request', async () => {
    const talk = await start([
      { thinking: 'First thought.', calls: [read('a'), read('b')] },
      { thinking: 'Second thought.', text: 'Hm.' },
      { calls: [read('c')] },
    ]);
    await talk.step();
    await talk.step();
    talk.say('Go on.');
    await talk.step();
    await talk.step();
    const bodies = server.requests.map(({ body }) => JSON.stringify(body));
    expect(bodies[3]).toMatch(/First thought.*Second thought/);
    for (const [index, body] of bodies.slice(0, -1).entries()) {
      const prefix = body.slice(0, body.lastIndexOf('],"max_'));
      expect(prefix).toContain('Fix the bug.');
      expect(bodies[index + 1].slice(0, prefix.length)).toBe(prefix);
    }

    const restarted = new Conversation(server.env(provider));
    restarted.transcript = talk.transcript.slice(0, -1);
    await restarted.step();
    expect(JSON.stringify(server.requests[4].body)).toBe(bodies[3]);
  });

  describe('with images', () => {
    const VISION = provider === 'anthropic' ? 'claude-sonnet-5-5' : 'gpt-6-sol';
    async function looking(modelId = VISION, reply = {}) {
      await serve(() => ({ thinking: 'Look.', calls: [read('a'), read('b')], ...reply }));
      const talk = new Conversation(server.env(provider, modelId));
      await talk.call();
      return talk;
    }
    function show(talk, images, inError = []) {
      const results = [
        { output: 'Pages', isError: false, images },
        { output: 'Broken', isError: true, images: inError },
      ];
      talk.transcript.push({ kind: 'results', results });
    }
    const last = () => server.requests.at(-1);

    it('sends them in order, from failed calls too, and only ever appends', async () => {
      const talk = await looking();
      const images = [picture(talk, 816, 1056), picture(talk, 30, 20), picture(talk, 5, 6)];
      show(talk, images.slice(0, 2), images.slice(2));
      talk.say('Look closely.');
      await talk.call();
      const body = JSON.stringify(last().body);
      expect(last().images).toEqual(images.map(({ width, height }) => ({ width, height })));
      expect(last().latest).toMatch(/^Pages\s+Broken.*Look closely\.$/s);
      expect(body).toContain('Broken\\n[tool error]');
      show(talk, [images[0]]);
      await talk.call();
      expect(last().images).toHaveLength(4);
      expect(JSON.stringify(last().body).startsWith(body.slice(0, body.lastIndexOf('],"max_')))).toBe(true);
    });

    it('says which it leaves out, and why', async () => {
      const talk = await looking();
      const good = picture(talk, 2000, 10);
      const unfit = [picture(talk, 10, 2001), picture(talk, 9, 9, 4_000_000)];
      show(talk, [...unfit, { ...good, hash: 'lost' }, { ...good, width: 20 }, good]);
      await talk.step();
      expect(last().images).toEqual([{ width: 2000, height: 10 }]);
      expect(last().latest).toMatch(
        /1 is not.*large.*\n.*2 is not.*large.*\n.*3 is not.*missing.*\n.*4 is not/,
      );
    });

    it('sends none to a model that is not known to take them', async () => {
      const talk = await looking('unknown');
      show(talk, [picture(talk, 9, 9)]);
      await talk.step();
      expect(last()).toMatchObject({ images: [], latest: expect.stringContaining('not given images') });
    });

    it('stops at the limit, and asks for a shorter conversation when old ones crowd out new', async () => {
      const talk = await looking();
      const image = picture(talk, 9, 9);
      show(talk, Array(101).fill(image));
      await talk.step();
      expect(last().images).toHaveLength(100);
      expect(last().latest).toContain('Image 101 is not shown: there are too many');
      expect((await talk.call()).ok).toBe(true);
      show(talk, [image]);
      expect(await talk.call()).toMatchObject({ failure: { kind: 'overflow' }, mayBeBilled: false });
      expect(server.requests).toHaveLength(3);
    });

    if (provider === 'compatible')
      it('stays within the size of a request', async () => {
        const talk = await looking();
        show(talk, Array(5).fill(picture(talk, 9, 9, 3_500_000)));
        await talk.step();
        expect(last().images).toHaveLength(3);
      });

    it.each([
      [VISION, 1140, {}],
      [VISION, 1140, { usage: null }],
      ['gpt-4o-mini', 25_501, {}],
      ['gpt-4o-mini', 25_501, { usage: null }],
    ])('charges %s at least %d tokens a page, within the bound, given %j', async (modelId, each, reply) => {
      const talk = await looking(modelId, reply);
      show(talk, Array(8).fill(picture(talk, 816, 1056)));
      const profile = { system: 'You are a Worker.', tools: TOOLS, contextTokens: 50_000 };
      const plan = planCall(
        { transcript: talk.transcript, inbox: [], profile },
        talk.models.profile(talk.model),
      );
      const { usage } = await talk.step();
      expect(plan.kind).toBe('step');
      expect(usage.inputTokens).toBeGreaterThan(8 * each);
      expect(usage.inputTokens).toBeLessThan(plan.inputBound);
    });
  });

  it('makes empty, repeated and invalid call ids unique', async () => {
    const withIds = (...ids) => ({ calls: ids.map((id) => ({ ...read('a'), id })) });
    const talk = await start([
      withIds('', '', 'same', 'same'),
      withIds('same', 'list dir:0', 'x'.repeat(80)),
    ]);
    const replies = [await talk.step(), await talk.step(), await talk.step()];
    const ids = replies.flatMap(({ reply }) => reply.toolCalls.map(({ id }) => id));
    expect(new Set(ids).size).toBe(7);
    expect(ids[2]).toBe('same');
  });

  it('reports malformed calls as written, and replays them in a valid form', async () => {
    const talk = await start([
      { calls: [call('read_file', '{"path": '), call('functions.read file', '[1]')] },
    ]);
    const { reply } = await talk.step();
    expect(reply.toolCalls).toMatchObject([
      { arguments: '{"path": ' },
      { name: 'functions.read file', arguments: '[1]' },
    ]);
    await talk.step();
    expect(server.requests[1].messages[1].calls.map(({ name, args }) => [name, args])).toEqual([
      ['read_file', {}],
      ['functions_read_file', {}],
    ]);
  });

  it.each([
    ['in a call', { calls: [read('a'.repeat(500))] }],
    ['in its text', { text: 'a'.repeat(500) }],
    ['while thinking', { thinking: 'a'.repeat(500), text: 'Never sent.' }],
  ])('goes on after a reply is truncated %s', async (_, long) => {
    const talk = await start([long]);
    expect(await talk.step({ maxOutputTokens: 20 })).toMatchObject({
      reply: { end: 'truncated' },
      usage: { outputTokens: 20 },
    });
    talk.say('Be brief.');
    expect((await talk.step()).reply.text).toBe('Done.');
  });

  it.each([[{}], [{ text: ' \n' }], [{ thinking: 'Only this.' }], [{ text: '\n', calls: [read('a')] }]])(
    'goes on after the blank reply %j',
    async (blank) => {
      const talk = await start([blank]);
      await talk.step();
      talk.say('Go on.');
      await talk.step();
      expect(server.requests[1].step).toBe(1);
    },
  );

  it('sends blank and ill-formed text in a form that is accepted', async () => {
    const talk = await start([{ calls: [read('a'), read('b')] }]);
    await talk.call({ system: '', tools: [] });
    const results = [
      { output: '', isError: true },
      { output: '🎉'.slice(0, 1), isError: false },
    ];
    talk.transcript.push({ kind: 'results', results });
    talk.say(' ');
    await talk.step({ system: '', tools: [] });
    expect(server.requests[1].latest).toBe('(no output)\n\n\uFFFD\n\n(empty message)');
  });

  it.each(PROVIDERS)('takes a conversation over from another %s model, and hands it back', async (other) => {
    const talk = await start(() => ({ thinking: 'Private.', text: 'Reading.', calls: [read('a')] }));
    const first = new Conversation(server.env(other, 'another'));
    first.transcript = talk.transcript;
    await first.step();
    await talk.step();
    await first.step();
    expect(server.requests[1].messages[1]).toMatchObject({
      text: 'Reading.',
      calls: [{ args: { path: 'a' } }],
    });
    expect(JSON.stringify(server.requests[1].body)).not.toContain('Private.');
  });

  it('goes on after the tools change, or earlier turns are dropped', async () => {
    const talk = await start(() => ({ thinking: 'Bound.', calls: [read('a')] }));
    await talk.step();
    await talk.step({ tools: TOOLS.slice(0, 1) });
    talk.transcript.splice(1, 2);
    await talk.step({ tools: TOOLS.slice(0, 1) });
    expect(server.requests.map(({ step }) => step)).toEqual([0, 1, 1]);
  });

  it('reports a refusal', async () => {
    const talk = await start([{ text: 'No.', end: 'refused' }]);
    expect((await talk.step()).reply).toMatchObject({ end: 'refused', text: 'No.' });
  });

  it('is accepted at every reasoning level', async () => {
    const talk = await start(() => ({ calls: [read('a')] }));
    for (const reasoning of REASONING_LEVELS) await talk.step({ reasoning });
    const efforts = server.requests.map(
      ({ body }) => body.output_config?.effort ?? body.reasoning?.effort ?? body.reasoning_effort,
    );
    const top = provider === 'compatible' ? ['high', 'high'] : ['xhigh', 'max'];
    expect(efforts).toEqual([undefined, 'low', 'medium', 'high', ...top]);
  });

  it('uses the prompt cache, and its usage adds up to the bill', async () => {
    const talk = await start(() => ({ calls: [read('a')] }));
    talk.say('word '.repeat(2000));
    const [first, second] = [await talk.step(), await talk.step()];
    expect(second).toMatchObject({ estimated: false, usage: { cacheReadTokens: first.usage.inputTokens } });
    const sums = Object.keys(first.usage).map((key) => [key, first.usage[key] + second.usage[key]]);
    expect(server.bill).toEqual({ calls: 2, ...Object.fromEntries(sums) });
  });

  it('prices a call by the user’s rates', async () => {
    const usage = { inputTokens: 1000, cacheReadTokens: 600, cacheWriteTokens: 100, outputTokens: 51 };
    await serve([{ text: 'Hi.', usage }]);
    const prices = { [`${provider}/mine`]: { input: 2, output: 10.1, cacheRead: 0.5, cacheWrite: 3 } };
    const talk = new Conversation({
      ...server.env(provider, 'mine'),
      MUSTERLOG_PRICES: JSON.stringify(prices),
    });
    expect(await talk.step()).toMatchObject({ usage, microUsd: 600 + 300 + 300 + 516 });
  });

  it.each([[null], [{ inputTokens: 0, outputTokens: 0 }]])(
    'estimates usage reported as %j',
    async (usage) => {
      await serve([{ text: 'word '.repeat(200), usage }]);
      const talk = new Conversation(server.env(provider, 'org/unlisted:7b'));
      talk.say('word '.repeat(2000));
      const result = await talk.step();
      expect(result).toMatchObject({ estimated: true, microUsd: null });
      expect(result.usage.inputTokens / 1000).toBeCloseTo(3.5, 0);
      expect(result.usage.outputTokens / 100).toBeCloseTo(3.3, 0);
      expect(server.requests[0].model).toBe('org/unlisted:7b');
    },
  );

  describe.each([false, true])('with midStream %s', (midStream) => {
    it.each([
      ['rateLimit', 'rateLimit', false],
      ['quota', 'quota', false],
      ['overloaded', 'unavailable', false],
      ['serverError', 'unavailable', true],
      ['overflow', 'overflow', false],
    ])('reports %s as %s, after one request', async (fault, kind, billed) => {
      const talk = await start([{ fault, midStream }]);
      expect(await talk.call()).toMatchObject({
        ok: false,
        failure: { kind },
        mayBeBilled: billed || midStream,
      });
      expect(server.requests).toHaveLength(1);
    });
  });

  it('passes on a Retry-After, however long', async () => {
    const talk = await start([{ fault: 'rateLimit', retryAfterSeconds: 300 }]);
    expect((await talk.call()).failure.retryAfterMs).toBe(300_000);
  });

  it('reports a conversation that is larger than the window', async () => {
    const talk = await start([], { contextWindow: 500 });
    await talk.step();
    talk.say('word '.repeat(500));
    expect((await talk.call()).failure.kind).toBe('overflow');
  });

  it.each(['cutStream', 'endEarly'])('takes no part of a reply after %s', async (fault) => {
    const talk = await start([{ fault }]);
    expect(await talk.call()).toMatchObject({
      ok: false,
      failure: { kind: 'unavailable' },
      mayBeBilled: true,
    });
  });

  it('gives up on silence, before or within a reply', async () => {
    const script = [{ fault: 'stall' }, { text: 'Late.', delayMs: 100_000 }];
    const talk = await start(script, { env: { MUSTERLOG_MODEL_IDLE_SECONDS: '2' } });
    const failure = { kind: 'unavailable', message: expect.stringContaining('MUSTERLOG_MODEL_IDLE_SECONDS') };
    expect(await Promise.all([talk.call(), talk.call()])).toEqual(
      Array(2).fill({ ok: false, failure, mayBeBilled: true }),
    );
  });

  it.each(['before', 'within'])('hangs up when aborted %s a reply', async (when) => {
    const stop = new AbortController();
    let hungUp;
    const talk = await start(async ({ signal }) => {
      hungUp = once(signal, 'abort');
      if (when === 'before') {
        stop.abort();
        await hungUp;
      }
      return { fault: 'stall' };
    });
    const result = await talk.call({ signal: stop.signal, onDelta: () => stop.abort(new Error('Stopped')) });
    expect(result).toMatchObject({ failure: { kind: 'aborted' }, mayBeBilled: true });
    await hungUp;
  });

  it('leaves no listener on a signal that outlives its calls', async () => {
    const { signal } = new AbortController();
    const talk = await start([{ fault: 'rateLimit' }, { fault: 'cutStream' }, { text: 'Hi.' }]);
    for (let count = 0; count < 3; count++) await talk.call({ signal });
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  it('sends nothing when already aborted', async () => {
    const talk = await start([]);
    expect(await talk.call({ signal: AbortSignal.abort() })).toMatchObject({
      failure: { kind: 'aborted' },
      mayBeBilled: false,
    });
    expect(server.requests).toEqual([]);
  });

  it('names the setting of a refused key', async () => {
    const setting = `${PREFIXES[provider]}_API_KEY`;
    const talk = await start([], { env: { [setting]: 'sk-wrong-secret' } });
    expect(await talk.call()).toMatchObject({
      failure: { kind: 'configuration', message: expect.stringContaining(setting) },
      mayBeBilled: false,
    });
  });

  it('names the setting of a wrong address, and of a server that is down', async () => {
    const setting = `${PREFIXES[provider]}_BASE_URL`;
    const message = expect.stringContaining(setting);
    await serve([]);
    const astray = new Conversation({ ...server.env(provider), [setting]: `${server.url}/wrong` });
    expect(await astray.call()).toMatchObject({
      failure: { kind: 'configuration', message },
      mayBeBilled: false,
    });
    await server.close();
    await serve([]);
    await server.close();
    const down = new Conversation(server.env(provider));
    expect(await down.call()).toMatchObject({
      failure: { kind: 'unavailable', message },
      mayBeBilled: false,
    });
  });
});

describe('the anthropic adapter alone', () => {
  it('sends a paused turn back as it is', async () => {
    await serve([{ text: 'So far', end: 'paused' }, { calls: [read('a')] }]);
    const talk = new Conversation(server.env('anthropic'));
    expect((await talk.step()).reply.end).toBe('paused');
    await talk.step();
    expect((await talk.step()).reply.text).toBe('Done.');
  });

  it('marks a reply that the provider disowns', async () => {
    await serve([{ calls: [read('a')], end: 'invalid' }]);
    expect((await new Conversation(server.env('anthropic')).step()).reply.end).toBe('invalid');
  });
});
