// Each case spoils one thing in a request that the server has just accepted.
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { call, startScriptedModel } from '#scripted-model';
import { Conversation } from './conversation.js';
import { png } from './png.js';

const set = (fields) => (body) => Object.assign(body, fields);
const EVERY_FORMAT = [
  ['a sampling parameter', set({ temperature: 0 }), /temperature/],
  ['a forced tool', set({ tool_choice: { type: 'any' } }), /tool_choice/],
  [
    'a bad tool name',
    ({ tools: [tool] }) => ((tool.function ?? tool).name = 'read.file'),
    /should match pattern/,
  ],
];

const PNG = png(9, 9);
const PARTS = {
  anthropic: (data, type = 'image/png') => ({
    type: 'image',
    source: { type: 'base64', media_type: type, data },
  }),
  openai: (data, type = 'image/png') => ({ type: 'input_image', image_url: `data:${type};base64,${data}` }),
  compatible: (data, type = 'image/png') => ({
    type: 'image_url',
    image_url: { url: `data:${type};base64,${data}` },
  }),
};

function imageCases(provider) {
  const part = PARTS[provider];
  const add = (content) => (body) => (body.input ?? body.messages).push({ role: 'user', content });
  return [
    ['an image that is not base64', add([part(`${PNG} !`)]), /invalid base64/],
    ['an image that is cut short', add([part(PNG.slice(0, 80))]), /Could not process image/],
    ['an image of the wrong type', add([part(PNG, 'image/jpeg')]), /only a/],
    ['an image of over 5 MB', add([part(png(9, 9, 4_000_000))]), /5 MB/],
    ['a huge image', add([part(png(8001, 1))]), /8000 pixels/],
    ['a large image among many', add(Array(21).fill(part(png(2001, 1)))), /2000 pixels/],
    ['too many images', add(Array(101).fill(part(PNG))), /Too much media/],
    ['another API’s image', add([PARTS[provider === 'openai' ? 'compatible' : 'openai'](PNG)]), /_?image/],
  ];
}

const ANTHROPIC = [
  [
    'an image in an error',
    ({ messages }) =>
      Object.assign(messages[2].content[0], { is_error: true, content: [PARTS.anthropic(PNG)] }),
    /must be type `text`/,
  ],
  ['no max_tokens', (body) => delete body.max_tokens, /max_tokens: Field required/],
  ['manual thinking', set({ thinking: { type: 'enabled', budget_tokens: 2000 } }), /adaptive/],
  ['a missing result', ({ messages }) => messages[2].content.pop(), /without `tool_result`/],
  [
    'text before results',
    ({ messages }) => messages[2].content.unshift({ type: 'text', text: 'Hi' }),
    /without `tool_result`/,
  ],
  [
    'a stray result',
    ({ messages }) => messages[2].content.push(messages[2].content[0]),
    /unexpected `tool_use_id`/,
  ],
  ['a bad id', ({ messages }) => (messages[1].content[2].id = 'a:0'), /should match pattern/],
  ['a repeated id', ({ messages }) => messages[1].content.push(messages[1].content[2]), /must be unique/],
  ['arguments as text', ({ messages }) => (messages[1].content[2].input = '{'), /valid dictionary/],
  ['empty text', ({ messages }) => (messages[1].content[1].text = ''), /non-empty/],
  ['blank text', ({ messages }) => (messages[1].content[1].text = '\n'), /non-whitespace/],
  ['changed thinking', ({ messages }) => (messages[1].content[0].thinking += '!'), /`thinking` block$/],
  ['dropped thinking', ({ messages }) => messages[1].content.shift(), /Expected `thinking`/],
  ['a changed system prompt', set({ system: 'Today is Monday.' }), /bound to a different conversation/],
  ['changed tools', ({ tools }) => tools.pop(), /bound to a different conversation/],
  [
    'a changed message',
    ({ messages }) => (messages[0].content = 'Else'),
    /bound to a different conversation/,
  ],
  ['a prefill', ({ messages }) => messages.push({ role: 'assistant', content: 'So' }), /prefill/],
  [
    'five cache breakpoints',
    ({ messages, tools }) =>
      [...tools, ...messages[0].content].forEach(set({ cache_control: { type: 'ephemeral' } })),
    /maximum of 4.*Found 5/,
  ],
];

const RESPONSES = [
  ['max_tokens', set({ max_tokens: 100 }), /Unknown parameter/],
  ['a missing result', ({ input }) => input.pop(), /No tool output found/],
  ['a result matched by item id', ({ input }) => (input[5].call_id = input[3].id), /No tool call found/],
  ['a long id', ({ input }) => (input[3].call_id = 'x'.repeat(65)), /should match pattern/],
  ['a repeated id', ({ input }) => (input[4].call_id = input[3].call_id), /Duplicate/],
  ['invalid arguments', ({ input }) => (input[3].arguments = '{'), /invalid tool call arguments/],
  ['orphaned reasoning', ({ input }) => input.splice(2, 9, input[0]), /without its required following item/],
  ['dropped reasoning', ({ input }) => input.splice(1, 1), /without its required 'reasoning' item/],
  ['changed reasoning', ({ input }) => (input[1].encrypted_content += 'x'), /could not be verified/],
  ['unencrypted reasoning', ({ input }) => delete input[1].encrypted_content, /not persisted/, 404],
  ['a strict schema with an optional field', ({ tools }) => (tools[0].strict = true), /strict schema/],
];

const CHAT = [
  ['an image from a tool', ({ messages }) => (messages[3].content = [PARTS.compatible(PNG)]), /role 'user'/],
  ['a missing result', ({ messages }) => messages.pop(), /must be followed by tool messages/],
  [
    'text before results',
    ({ messages }) => messages.splice(3, 0, messages[1]),
    /must be followed by tool messages/,
  ],
  ['a stray result', ({ messages }) => messages.push(messages[3]), /must be a response to a preceding/],
  ['a long id', ({ messages }) => (messages[2].tool_calls[0].id = 'x'.repeat(41)), /should match pattern/],
  ['a repeated id', ({ messages }) => messages[2].tool_calls.push(messages[2].tool_calls[0]), /Duplicate/],
  [
    'invalid arguments',
    ({ messages }) => (messages[2].tool_calls[0].function.arguments = '{'),
    /invalid tool call/,
  ],
  ['dropped reasoning', ({ messages }) => delete messages[2].reasoning_content, /must be passed back/],
  ['changed reasoning', ({ messages }) => (messages[2].reasoning_content += '!'), /thought_signature/],
  [
    'an empty turn',
    ({ messages }) => messages.push({ role: 'assistant', content: '' }),
    /either content or tool_calls/,
  ],
  ['two user messages in a row', ({ messages }) => messages.splice(1, 0, messages[1]), /must alternate/],
];

describe.each([
  ['anthropic', '/v1/messages', ANTHROPIC],
  ['openai', '/v1/responses', RESPONSES],
  ['compatible', '/v1/chat/completions', CHAT],
])('the scripted model, as %s', (provider, path, cases) => {
  let server, accepted;
  beforeAll(async () => {
    const calls = [call('read_file', { path: 'a' }), call('read_file', { path: 'b' })];
    server = await startScriptedModel({
      apiKey: 'key',
      script: () => ({ thinking: 'Hm.', text: 'Reading.', calls }),
    });
    const talk = new Conversation(server.env(provider));
    await talk.step();
    await talk.step();
    accepted = JSON.stringify(server.requests[1].body);
  });
  afterAll(() => server.close());

  async function post(body, key = 'key') {
    const response = await fetch(server.url + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}` },
      body,
    });
    return { status: response.status, text: await response.text() };
  }

  it('accepts the unspoilt request, with the right key only', async () => {
    expect((await post(accepted)).status).toBe(200);
    expect((await post(accepted, 'wrong')).status).toBe(401);
  });

  for (const [name, spoil, message, status = 400] of [...EVERY_FORMAT, ...cases, ...imageCases(provider)]) {
    it(`rejects ${name}`, async () => {
      const body = JSON.parse(accepted);
      spoil(body);
      const response = await post(JSON.stringify(body));
      const { error } = JSON.parse(response.text);
      expect([response.status, error]).toMatchObject([
        status,
        { type: 'invalid_request_error', message: expect.stringMatching(message) },
      ]);
      expect(server.rejections.at(-1)).toMatchObject({ status, message: error.message });
    });
  }
});

it('lists a script that throws among the rejections, even with recording off', async () => {
  const server = await startScriptedModel({ record: false, script: () => Promise.reject(new Error('Oops')) });
  const { failure } = await new Conversation(server.env()).call();
  await server.close();
  expect(failure.kind).toBe('rejected');
  expect(server).toMatchObject({ requests: [], rejections: [{ message: 'The script threw Error: Oops' }] });
});
