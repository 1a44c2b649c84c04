// What particular servers do, as their documentation and their users describe it.
import { describe, expect, it, jest } from '@jest/globals';
import { eventStream, KEY, withResponses } from './canned-server.js';

function chat(deltas, { finish = 'stop', promptTokens = 50 } = {}) {
  return eventStream([
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    {
      choices: [{ delta: {}, finish_reason: finish }],
      usage: { prompt_tokens: promptTokens, completion_tokens: 5 },
    },
  ]);
}
const DONE = chat([{ content: 'Done.' }]);
const whole = (path, more = {}) => ({
  function: { name: 'read_file', arguments: `{"path":"${path}"}` },
  ...more,
});
const error = (status, fields) => ({ status, body: { error: fields } });
const failureOf = (model, response) => withResponses(model, [response], (talk) => talk.call());

describe('errors', () => {
  it.each([
    [
      'anthropic/m',
      error(400, { type: 'invalid_request_error', message: 'Your credit balance is too low.' }),
      'quota',
    ],
    ['anthropic/m', error(404, { type: 'not_found_error', message: 'model: m' }), 'configuration'],
    ['anthropic/m', error(413, { type: 'request_too_large' }), 'overflow'],
    ['anthropic/m', error(400, { message: 'The block is bound to a different conversation.' }), 'rejected'],
    ['anthropic/m', error(200, { type: 'overloaded_error' }), 'unavailable'],
    ['openai/m', error(429, { code: 'project_spend_limit_exceeded' }), 'quota'],
    ['openai/m', error(429, { code: 'slow_down' }), 'rateLimit'],
    [
      'openai/m',
      error(429, { code: 'rate_limit_exceeded', message: 'Request too large for m on tokens per min' }),
      'overflow',
    ],
    ['openai/m', error(400, { code: 'model_not_found' }), 'configuration'],
    [
      'openai/m',
      eventStream([{ type: 'response.failed', response: { error: { code: 'invalid_prompt' } } }]),
      'rejected',
    ],
    [
      'openai/m',
      eventStream([{ type: 'error', code: 'rate_limit_exceeded', message: 'Wait.' }]),
      'rateLimit',
    ],
    ['openrouter/m', error(402, { message: 'Pay.' }), 'quota'],
    ['openrouter/m', error(200, { code: 429, message: 'Provider returned error' }), 'rateLimit'],
    [
      'openrouter/m',
      error(400, { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } }),
      'overflow',
    ],
    [
      'openrouter/m',
      eventStream([{ choices: [{ error: { code: 502 }, finish_reason: 'error' }] }]),
      'unavailable',
    ],
    ['deepseek/m', chat([{ content: 'Half' }], { finish: 'insufficient_system_resource' }), 'unavailable'],
    [
      'gemini/m',
      { status: 400, body: [{ error: { code: 400, message: 'API key not valid.' } }] },
      'configuration',
    ],
    [
      'gemini/m',
      error(429, { status: 'RESOURCE_EXHAUSTED', message: 'You exceeded your current quota' }),
      'rateLimit',
    ],
    ['minimax/m', { body: { base_resp: { status_code: 1008, status_msg: 'No money' } } }, 'quota'],
    [
      'minimax/m',
      eventStream([{ base_resp: { status_code: 1004, status_msg: 'login fail' } }]),
      'configuration',
    ],
    ['ollama/m', error(400, { message: 'm does not support tools' }), 'configuration'],
    ['compatible/m', error(500, { message: 'tools param requires --jinja flag' }), 'configuration'],
    ['compatible/m', error(400, { type: 'exceed_context_size_error' }), 'overflow'],
    [
      'compatible/m',
      { status: 400, body: { message: "This model's maximum context length is 8192" } },
      'overflow',
    ],
    ['compatible/m', { status: 502, type: 'text/html', body: '<h1>Bad Gateway</h1>' }, 'unavailable'],
    ['compatible/m', { type: 'text/html', body: '<h1>Welcome</h1>' }, 'configuration'],
    ['compatible/m', { status: 307, headers: { location: '/elsewhere' }, body: '' }, 'configuration'],
    ['compatible/m', { type: 'text/event-stream', body: 'data: {"choi\n\n' }, 'unavailable'],
  ])('%s: %j is %s', async (model, response, kind) => {
    expect((await failureOf(model, response)).failure.kind).toBe(kind);
  });

  it.each([
    [{ 'retry-after-ms': '250', 'retry-after': '1' }, '', 250],
    [{ 'retry-after': '1.5' }, '', 1500],
    [{ 'retry-after': new Date(0).toUTCString() }, '', 0],
    [{ 'retry-after': new Date(Date.now() + 1e9).toUTCString() }, '', expect.closeTo(1e9, -7)],
    [{}, 'Please try again in 2.5s.', 2500],
    [{ 'retry-after': 'soon' }, '', undefined],
  ])('reads the wait from %j %s', async (headers, message, wait) => {
    const { failure } = await failureOf('openai/m', { ...error(429, { message }), headers });
    expect(failure.retryAfterMs).toEqual(wait);
  });

  it('quotes a server without the key or control characters', async () => {
    const { failure } = await failureOf(
      'openai/m',
      error(401, { message: `Bad ${KEY},\n\x1b[2J sk-can*****cret` }),
    );
    expect(failure.message).toMatch(/OPENAI_API_KEY.*: Bad \[key\], \[2J \[key\]$/);
  });
});

describe('Chat Completions', () => {
  it('sends nothing of an OpenAI account to another provider', () =>
    withResponses('deepseek/m', [DONE], async (talk, requests) => {
      const env = jest.replaceProperty(process, 'env', {
        OPENAI_API_KEY: 'private',
        OPENAI_ORG_ID: 'private',
        OPENAI_CUSTOM_HEADERS: 'X-Gateway-Key: private\nAuthorization: Bearer private',
      });
      await talk.step().finally(() => env.restore());
      expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
      expect(JSON.stringify(requests[0].headers)).not.toContain('private');
    }));

  it.each([
    ['no index or id', [whole('a', { id: '' }), whole('b', { id: '' })]],
    ['one index for all', [whole('a', { index: 0, id: 'x' }), whole('b', { index: 0, id: 'y' })]],
    ['arguments as an object', [whole('a'), { function: { name: 'read_file', arguments: { path: 'b' } } }]],
    [
      'interleaved fragments that repeat the name',
      [
        { index: 0, id: 'x', function: { name: 'read_file', arguments: '{"path":' } },
        whole('b', { index: 1, id: 'y' }),
        { index: 0, id: '', function: { name: 'read_file', arguments: '"a"}' } },
      ],
    ],
  ])('finds calls with %s, even after finish_reason "stop"', (_, calls) =>
    withResponses('gemini/m', [chat(calls.map((call) => ({ tool_calls: [call] })))], async (talk) => {
      const { reply } = await talk.step();
      expect(reply.toolCalls).toMatchObject([whole('a').function, whole('b').function]);
    }),
  );

  it('hides <think> from text and keeps it in history', () => {
    const parts = ['<thi', 'nk>Hm.</th', 'ink>\nHello.'];
    return withResponses(
      'minimax/m',
      [chat(parts.map((content) => ({ content }))), DONE],
      async (talk, requests) => {
        expect((await talk.step()).reply).toMatchObject({ text: 'Hello.', thinking: 'Hm.' });
        expect(talk.streamed('text')).toBe('\nHello.');
        await talk.step();
        expect(requests[1].body.messages[2].content).toBe(parts.join(''));
      },
    );
  });

  it('joins and returns OpenRouter’s reasoning details, and turns on Claude’s cache', () => {
    const text = { type: 'reasoning.text', index: 0 };
    const sealed = { type: 'reasoning.encrypted', index: 0, data: 'abc' };
    const details = [
      { ...text, text: 'One ' },
      { ...text, text: 'two' },
      { ...text, signature: 's' },
      sealed,
      sealed,
    ];
    const reply = chat([...details.map((detail) => ({ reasoning_details: [detail] })), { content: 'Hi.' }]);
    return withResponses('openrouter/anthropic/m', [reply, DONE], async (talk, requests) => {
      expect((await talk.step()).reply.thinking).toBe('One two');
      await talk.step({ reasoning: 'ultra' });
      const { body } = requests[1];
      expect(body.messages[2].reasoning_details).toEqual([
        { ...text, text: 'One two', signature: 's' },
        sealed,
        sealed,
      ]);
      expect(body).toMatchObject({ cache_control: { type: 'ephemeral' }, reasoning: { effort: 'xhigh' } });
    });
  });

  it.each([
    ['deepseek/m', { reasoning_content: '' }],
    [
      'gemini/m',
      {
        tool_calls: [
          { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } },
        ],
      },
    ],
    ['compatible/mistral', { tool_calls: [{ id: expect.stringMatching(/^[a-z0-9]{9}$/) }] }],
  ])('gives %s what it demands of another model’s turn', (model, demanded) =>
    withResponses(model, [DONE], async (talk, requests) => {
      const reply = {
        text: '',
        thinking: '',
        toolCalls: [{ id: 'toolu_1', ...whole('a').function }],
        end: 'complete',
      };
      talk.transcript.push(
        { kind: 'reply', reply },
        { kind: 'results', results: [{ output: 'A', isError: false }] },
      );
      await talk.step();
      expect(requests[0].body.messages[2]).toMatchObject(demanded);
    }),
  );

  it.each([
    ['ollama/qwen3:8b', '/v1/chat/completions', 'max_tokens'],
    ['compatible/gpt-5.4', '/chat/completions', 'max_completion_tokens'],
  ])('sends %s to %s with %s', (model, url, limit) =>
    withResponses(model, [DONE], async (talk, requests) => {
      await talk.step();
      expect(requests[0]).toMatchObject({
        url,
        headers: { authorization: `Bearer ${KEY}` },
        body: { [limit]: 4000 },
      });
    }),
  );
});

describe('Ollama’s silent truncation', () => {
  const truncated = {
    failure: { kind: 'configuration', message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH') },
  };

  it('is found when it read fewer tokens than there are words', () =>
    withResponses('ollama/m', [chat([{ content: 'Hi.' }], { promptTokens: 4096 })], async (talk) => {
      talk.say('word '.repeat(5000));
      expect(await talk.call()).toMatchObject(truncated);
    }));

  it('is found when the prompt stops growing', () => {
    const replies = [3000, 4000, 3900].map((promptTokens) =>
      chat([{ tool_calls: [whole('a')] }], { promptTokens }),
    );
    return withResponses('ollama/m', replies, async (talk) => {
      await talk.step();
      await talk.step();
      expect(await talk.call()).toMatchObject(truncated);
    });
  });
});

describe('Responses', () => {
  it('rebuilds a turn whose reasoning came without its encrypted content', () => {
    const item = { type: 'function_call', id: 'fc_1', call_id: 'call_1', ...whole('a').function };
    const output = [{ type: 'reasoning', id: 'rs_1', summary: [] }, item];
    const reply = eventStream([{ type: 'response.completed', response: { status: 'completed', output } }]);
    return withResponses('openai/m', [reply, reply], async (talk, requests) => {
      await talk.step();
      await talk.step();
      expect(requests[1].body).toMatchObject({ store: false, tools: [{ strict: false }, { strict: false }] });
      expect(requests[1].body.input.slice(1, -1)).toEqual([{ ...item, id: undefined }]);
    });
  });
});
