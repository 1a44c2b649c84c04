import { expect, it } from '@jest/globals';
import { createModels } from './create-models.js';

const SECRET = 'hunter2';

it.each([
  ['claude-opus-5-6', {}, 'PROVIDER/ID'],
  ['constructor/x', {}, 'PROVIDER/ID'],
  ['anthropic/', {}, 'PROVIDER/ID'],
  ['anthropic/m', { ANTHROPIC_API_KEY: ' ' }, 'Set ANTHROPIC_API_KEY'],
  ['openrouter/a/b', { OPENAI_API_KEY: SECRET }, 'Set OPENROUTER_API_KEY'],
  ['openai/m', { OPENAI_API_KEY: `“${SECRET}”` }, 'OPENAI_API_KEY holds'],
  ['compatible/m', {}, 'Set MUSTERLOG_COMPATIBLE_BASE_URL'],
  ['ollama/m', { OLLAMA_BASE_URL: 'localhost:11434' }, 'Set OLLAMA_BASE_URL'],
  ['ollama/m', { OLLAMA_BASE_URL: `http://me:${SECRET}@localhost` }, 'cannot hold a password'],
  ['ollama/m', { MUSTERLOG_MODEL_IDLE_SECONDS: '5m' }, 'MUSTERLOG_MODEL_IDLE_SECONDS must'],
  ['ollama/m', { MUSTERLOG_PRICES: '{' }, 'MUSTERLOG_PRICES'],
])('%s with %j has the problem "%s"', (model, env, problem) => {
  const message = createModels(env).problemWith(model);
  expect(message).toContain(problem);
  expect(message).not.toContain(SECRET);
});

it('fails a call that has a problem, at no cost', async () => {
  const models = createModels({});
  expect(await models.call({ model: 'compatible/m' }, { signal: new AbortController().signal })).toEqual({
    ok: false,
    failure: { kind: 'configuration', message: models.problemWith('compatible/m') },
    mayBeBilled: false,
  });
});

it('takes a key with its line ending, and a local server with none', () => {
  const models = createModels({ GEMINI_API_KEY: `${SECRET}\r\n` });
  expect([models.problemWith('gemini/m'), models.problemWith('ollama/org/m:8b')]).toEqual([
    undefined,
    undefined,
  ]);
});
