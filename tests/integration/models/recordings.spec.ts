// Real traffic, recorded by other projects and kept beside the checkout.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { eventStream, withResponses } from './canned-server.js';

const FOLDER = new URL('../../../../shared/recordings/', import.meta.url);
const read = (file) => readFileSync(new URL(file, FOLDER), 'utf8');

function anthropicEvents({ content, stop_reason, usage, ...message }) {
  const blocks = content.flatMap(({ text, thinking, signature, input, ...block }, index) => {
    const [start, ...deltas] = {
      text: [{ text: '' }, { type: 'text_delta', text }],
      tool_use: [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(input) }],
      thinking: [
        { thinking: '' },
        { type: 'thinking_delta', thinking },
        { type: 'signature_delta', signature },
      ],
    }[block.type];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...start } },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
}

/** The events that a response recorded whole would have been streamed as. */
function eventsOf(body) {
  if (body.type === 'message') return anthropicEvents(body);
  if (body.choices) {
    return [
      { ...body, choices: body.choices.map(({ message, ...choice }) => ({ ...choice, delta: message })) },
    ];
  }
  const items = body.output.map((item) => ({ type: 'response.output_item.done', item }));
  return [...items, { type: 'response.completed', response: body }];
}

function load(file) {
  if (file.endsWith('.yaml')) {
    return parse(read(file)).interactions.map(({ response: { status, body, parsed_body: recorded } }) => {
      if (status.code !== 200) return { status: status.code, body: recorded };
      return body
        ? { type: 'text/event-stream', body: body.string }
        : { ...eventStream(eventsOf(recorded)), recorded };
    });
  }
  return read(file)
    .trim()
    .split(/\n(?=\{"type":"response.created")/)
    .map((lines) => lines.split('\n').map((line) => JSON.parse(line)))
    .map((events) => ({ ...eventStream(events), events }));
}

const tokens = (inputTokens, outputTokens) => ({ estimated: false, usage: { inputTokens, outputTokens } });
const callsOf = ({ reply }) => reply.toolCalls.map((call) => [call.name, JSON.parse(call.arguments)]);
const WEATHER = [['weather', { location: 'San Francisco' }]];

/** Asks again with the conversation so far, to see how it is replayed. */
async function replayed(talk, requests, responses) {
  responses.push({ status: 500, body: {} });
  talk.say('Go on.');
  await talk.call();
  return requests.at(-1).body;
}

const CASES = {
  'pydantic-ai/test_run_stream_sync_streams_real_model.yaml': [
    'compatible/gpt-4o-mini',
    async (talk) => {
      const first = await talk.step();
      expect(callsOf(first)).toEqual([['get_capital', { country: 'UK' }]]);
      expect(first).toMatchObject(tokens(53, 15));
      expect(await talk.step()).toMatchObject({
        reply: { text: 'The capital of the UK is London.' },
        ...tokens(78, 9),
      });
    },
  ],
  'pydantic-ai/test_compatible_api_with_tool_calls_without_id.yaml': [
    'gemini/gemini-2.5-pro-preview-05-06',
    async (talk, requests, [{ recorded }]) => {
      const first = await talk.step();
      expect(first).toMatchObject({ ...tokens(35, 74), microUsd: 784 });
      expect((await talk.step()).reply.text).toBe('The current time is Noon.');
      const [, , assistant, result] = requests[1].body.messages;
      expect(assistant.extra_content).toEqual(recorded.choices[0].message.extra_content);
      expect(result.tool_call_id).toMatch(/^[a-z0-9]{9}$/);
      expect(assistant.tool_calls[0].id).toBe(result.tool_call_id);
    },
  ],
  'pydantic-ai/test_openai_responses_stream.yaml': [
    'openai/gpt-4o',
    async (talk, requests) => {
      const first = await talk.step({ reasoning: 'high' });
      expect(callsOf(first)).toEqual([['get_capital', { country: 'France' }]]);
      expect(first).toMatchObject({ ...tokens(255, 16), microUsd: 798 });
      await talk.step();
      expect(talk.streamed('text')).toBe('The capital of France is Paris.');
      expect(requests[1].body.input[2].call_id).toMatch(/^call_/);
      expect(Object.keys(requests[0].body).filter((name) => /include|reasoning/.test(name))).toEqual([]);
    },
  ],
  'pydantic-ai/test_openai_responses_thinking_with_modified_history.yaml': [
    'openai/gpt-5',
    async (talk, requests, [{ recorded }]) => {
      expect(await talk.step()).toMatchObject(tokens(13, 248));
      talk.say('Go on.');
      expect(await talk.call()).toMatchObject({
        failure: {
          kind: 'rejected',
          message: expect.stringContaining('without its required following item'),
        },
        mayBeBilled: false,
      });
      expect(requests[1].body.input.slice(1, -1)).toEqual(recorded.output);
      expect(await talk.step()).toMatchObject(tokens(142, 355));
    },
  ],
  'pydantic-ai/test_multiple_parallel_tool_calls.yaml': [
    'anthropic/claude-haiku-4-5',
    async (talk, requests, [{ recorded }]) => {
      const first = await talk.step();
      expect(callsOf(first).map(([, { name }]) => name)).toEqual(['Alice', 'Bob', 'Charlie', 'Daisy']);
      expect(first).toMatchObject({ ...tokens(423, 202), microUsd: 423 + 202 * 5 });
      expect((await talk.step()).reply.text).toContain('Daisy is the youngest');
      const answered = requests[1].body.messages[2].content.map((block) => block.tool_use_id);
      expect(answered).toEqual(recorded.content.slice(1).map(({ id }) => id));
    },
  ],
  'pydantic-ai/test_anthropic_tool_with_thinking.yaml': [
    'anthropic/claude-sonnet-4-0',
    async (talk, requests, [{ recorded }]) => {
      expect((await talk.step({ reasoning: 'high' })).reply.thinking).toBe(recorded.content[0].thinking);
      expect((await talk.step()).reply.text).toContain('Mexico City');
      expect(requests[0].body.thinking).toEqual({ type: 'enabled', budget_tokens: 2000 });
      expect(requests[1].body.messages[1].content).toEqual(recorded.content);
    },
  ],
  'pydantic-ai/test_anthropic_model_thinking_part_redacted_stream.yaml': [
    'anthropic/claude-sonnet-4-5',
    async (talk, requests, responses) => {
      expect(await talk.step()).toMatchObject({ reply: { thinking: '' }, ...tokens(92, 189) });
      const redacted = [...responses[0].body.matchAll(/\{"type":"redacted_thinking".*?\}/g)].map(([json]) =>
        JSON.parse(json),
      );
      expect(redacted).toHaveLength(2);
      const { messages } = await replayed(talk, requests, responses);
      expect(messages[1].content).toEqual([...redacted, { type: 'text', text: talk.streamed('text') }]);
    },
  ],
  'pydantic-ai/test_openrouter_stream_error.yaml': [
    'openrouter/minimax/minimax-m2:free',
    async (talk) => {
      expect(await talk.call()).toMatchObject({
        failure: { kind: 'rejected', message: expect.stringContaining('Token limit reached') },
        mayBeBilled: true,
      });
      expect(talk.streamed('thinking')).toBe('We need to respond to a greeting. The user');
    },
  ],
  'vercel-ai/openai-reasoning-encrypted-content.1.chunks.txt': [
    'openai/gpt-5.1',
    async (talk, requests, responses) => {
      const calls = [await talk.step(), await talk.step(), await talk.step()].flatMap(callsOf);
      expect(calls.map(([, { a, b }]) => `${a} ${b}`)).toEqual(['12 7', '19 3', '57 10']);
      expect(await talk.step()).toMatchObject({
        reply: { text: 'The final result is **570**.' },
        ...tokens(299, 12),
      });
      const done = responses
        .slice(0, 3)
        .flatMap(({ events }) => events.filter(({ type }) => type.endsWith('item.done')));
      const sent = requests[3].body.input.filter((item) => item.id);
      expect(sent).toEqual(done.map(({ item }) => item));
    },
  ],
  'vercel-ai/openai-error.1.chunks.txt': [
    'openai/gpt-5-nano',
    async (talk) => expect((await talk.call()).failure.kind).toBe('quota'),
  ],
  'vercel-ai/anthropic-tool-no-args.chunks.txt': [
    'anthropic/claude-sonnet-4-5',
    async (talk) => {
      const result = await talk.step();
      expect(callsOf(result)).toEqual([['updateIssueList', {}]]);
      expect(result).toMatchObject({
        reply: { text: "I'll update the issue list for you." },
        ...tokens(565, 48),
      });
    },
  ],
  'vercel-ai/alibaba-tool-call.chunks.txt': [
    'compatible/qwen3-max',
    async (talk) => {
      const result = await talk.step();
      expect(callsOf(result)).toEqual(WEATHER);
      expect(result).toMatchObject({
        reply: { toolCalls: [{ id: 'call_eee11723464a4b9eb8cee71d' }] },
        ...tokens(295, 22),
      });
    },
  ],
  'vercel-ai/mistral-tool-call.chunks.txt': [
    'compatible/mistral-small-latest',
    async (talk, requests, responses) => {
      expect(callsOf(await talk.step())).toEqual(WEATHER);
      const { messages } = await replayed(talk, requests, responses);
      expect(messages[2].tool_calls).toMatchObject([{ id: 'gSIMJiOkT', type: 'function' }]);
    },
  ],
  'vercel-ai/deepseek-tool-call.chunks.txt': [
    'deepseek/deepseek-reasoner',
    async (talk, requests, responses) => {
      const result = await talk.step();
      expect(callsOf(result)).toEqual(WEATHER);
      expect(result.usage).toEqual({
        inputTokens: 339,
        outputTokens: 83,
        cacheReadTokens: 320,
        cacheWriteTokens: 0,
      });
      const reasoning = responses[0].events.map(({ choices }) => choices[0].delta.reasoning_content).join('');
      expect(reasoning).toContain('San Francisco');
      expect((await replayed(talk, requests, responses)).messages[2].reasoning_content).toBe(reasoning);
    },
  ],
};

(existsSync(FOLDER) ? describe : describe.skip)('recorded traffic', () => {
  it.each(Object.keys(CASES))('%s', async (file) => {
    const [model, check] = CASES[file];
    const responses = load(file);
    await withResponses(model, responses, async (talk, requests) => {
      await check(talk, requests, responses);
      expect(requests).toHaveLength(responses.length);
    });
  });

  it('has a case for every file', () => {
    const files = readdirSync(FOLDER, { recursive: true }).filter((file) => /\.(yaml|txt)$/.test(file));
    expect(files.sort()).toEqual(Object.keys(CASES).sort());
  });
});
