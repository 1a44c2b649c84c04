import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import OpenAI from 'openai';
import { createProviderEmbedder } from '#models';
import { startScriptedModel } from '#scripted-model';
import { KEY, withResponses } from './canned-server.js';

const { signal } = new AbortController();
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const failureOf = (pending) => pending.then(JSON.stringify, (error) => error.failure);

let server;
beforeEach(async () => {
  server = await startScriptedModel({ apiKey: 'key', script: () => ({}) });
});
afterEach(() => server.close());

const embed = (texts) => createProviderEmbedder('openai/small', server.env('openai')).embed(texts, signal);

describe('a provider’s embedder', () => {
  it.each(['openai', 'compatible', 'ollama'])('gives unit vectors from %s', async (provider) => {
    const ollama = { OLLAMA_BASE_URL: server.url, OLLAMA_API_KEY: 'key' };
    const env = provider === 'ollama' ? ollama : server.env(provider);
    const texts = ['the red fox', 'A red, red fox', 'tax law'];
    const [fox, other, law] = await createProviderEmbedder(`${provider}/m`, env).embed(texts, signal);
    expect(fox).toBeInstanceOf(Float32Array);
    expect(dot(other, other)).toBeCloseTo(1);
    expect(dot(fox, other)).toBeCloseTo(3 / Math.sqrt(18));
    expect(dot(fox, law)).toBe(0);
  });

  it('keeps the order across batches, and asks nothing for no texts', async () => {
    expect(await embed([])).toEqual([]);
    const vectors = await embed(Array.from({ length: 70 }, (_, index) => `note ${index}`));
    expect(server.embedded.map(({ length }) => length)).toEqual([32, 32, 6]);
    expect([vectors.length, vectors[65]]).toEqual([70, ...(await embed(['note 65']))]);
  });

  it('takes blank, ill-formed and very long texts, and loses none of a long one', async () => {
    const long = `${'猫🎉 '.repeat(40_000)}${'tail '.repeat(32_000)}`;
    const vectors = await embed(['', '🎉'.slice(0, 1), long, 'tail']);
    expect(vectors.map((vector) => dot(vector, vector).toFixed(3))).toEqual(Array(4).fill('1.000'));
    expect(dot(vectors[2], vectors[3])).toBeCloseTo(Math.SQRT1_2);
    expect(server.embedded.flat().join('').match(/猫/g)).toHaveLength(40_000);
  });

  it('follows the saved connection as it changes', async () => {
    let providers = {};
    const embedder = createProviderEmbedder('openai/m', {}, () => ({ providers }));
    await expect(embedder.embed(['a'], signal)).rejects.toThrow('Set OPENAI_API_KEY');
    providers = { openai: { baseUrl: `${server.url}/v1`, apiKey: 'key' } };
    expect(await embedder.embed(['a'], signal)).toHaveLength(1);
  });

  it.each([
    ['anthropic/claude-sonnet-5-5', /Anthropic has no embedding models.*MUSTERLOG_EMBEDDING_MODEL/],
    ['text-embedding-3-small', /MUSTERLOG_EMBEDDING_MODEL.*PROVIDER\/ID/],
  ])('refuses %s', async (model, message) => {
    await expect(createProviderEmbedder(model, server.env()).embed(['a'], signal)).rejects.toThrow(message);
  });

  it('throws the reason of an abort', async () => {
    const embedder = createProviderEmbedder('openai/m', server.env('openai'));
    await expect(embedder.embed(['a'], AbortSignal.abort(new Error('Stop')))).rejects.toThrow(/^Stop$/);
    expect(server.embedded).toEqual([]);
  });

  const canned = (response) =>
    withResponses('gemini/m', [response], (_talk, _requests, env) =>
      createProviderEmbedder('gemini/m', env).embed(['a', 'b'], signal),
    );
  const answer = (...vectors) => ({ body: { data: vectors.map((embedding) => ({ embedding })) } });

  it('orders by index, where zero may be left out', async () => {
    const data = [{ index: 1, embedding: [0, 2] }, { embedding: [-3, 0] }];
    expect(await canned({ body: { data } })).toEqual([Float32Array.of(-1, 0), Float32Array.of(0, 1)]);
  });

  it.each([
    [
      { status: 401, body: { error: { message: `Bad: ${KEY}` } } },
      'configuration',
      /GEMINI_API_KEY.*\[key]$/,
    ],
    [{ status: 404, body: { error: 'no model' } }, 'configuration', /MUSTERLOG_EMBEDDING_MODEL/],
    [{ body: { error: { code: 429, message: 'Later' } } }, 'rateLimit', /Later/],
    [{ type: 'text/html', body: '<p>Hello' }, 'configuration', /GEMINI_BASE_URL/],
    [answer([1]), 'configuration', /one vector for each text/],
    [answer([1], [1, 2]), 'configuration', /another size/],
    [answer([1], [0]), 'configuration', /empty/],
  ])('reports %j', async (response, kind, message) => {
    expect(await failureOf(canned(response))).toEqual({ kind, message: expect.stringMatching(message) });
  });
});

describe('the scripted model’s embeddings', () => {
  const create = (body, apiKey = 'key') =>
    new OpenAI({ apiKey, baseURL: `${server.url}/v1` }).embeddings.create({ model: 'm', ...body });

  it('are the same in base64, which the SDK asks for by itself, as in floats', async () => {
    const [packed, plain] = [{}, { encoding_format: 'float' }].map((how) => create({ input: 'a b', ...how }));
    expect((await packed).data).toEqual((await plain).data);
    await expect(create({ input: 'a' }, 'wrong')).rejects.toMatchObject({ status: 401 });
  });

  it.each([
    ['an empty text', { input: ['a', ''] }, /input\[1]/],
    ['no texts', { input: [] }, /empty array/],
    ['too many texts', { input: Array(101).fill('a') }, /at most 100/],
    ['a long text', { input: 'a'.repeat(40_000) }, /8192 tokens/],
    ['too much in all', { input: Array(50).fill('a'.repeat(30_000)) }, /max 300000/],
    ['an unknown encoding', { input: 'a', encoding_format: 'hex' }, /encoding_format/],
    ['an unknown field', { input: 'a', stream: true }, /Unknown parameter/],
  ])('refuse %s', async (_, body, message) => {
    await expect(create(body)).rejects.toThrow(message);
  });
});
