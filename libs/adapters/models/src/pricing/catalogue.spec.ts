import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { findProvider } from '@pydantic/genai-prices';
import { Catalogue } from './catalogue.js';

const usage = (inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
});

describe('bundled prices', () => {
  const catalogue = new Catalogue({});

  it('prices cache reads, cache writes and the long-context tier', () => {
    const { tariff, profile } = catalogue.entry('anthropic/claude-sonnet-4-5');
    expect(tariff.microUsd(usage(1000, 10, 100, 100))).toBe(800 * 3 + 30 + 375 + 150);
    expect(tariff.microUsd(usage(300_000, 10))).toBe(300_000 * 6 + 225);
    expect(profile).toEqual({
      contextWindow: 200_000,
      maxOutputTokens: 64_000,
      worstRates: { input: 7.5, output: 22.5 },
      acceptsImages: true,
      inflatesImageTokens: false,
    });
  });

  it.each(['compatible/gpt-4o', 'ollama/gpt-oss-20b', 'openai/unheard-of', 'gemini/gemma-3', 'nonsense'])(
    'does not take %s for free',
    (model) =>
      expect(catalogue.entry(model)).toMatchObject({ tariff: undefined, profile: { worstRates: null } }),
  );

  it.each(['anthropic', 'openai', 'openrouter', 'deepseek', 'minimax', 'gemini'])(
    'never settles a %s model above its worst rates',
    (provider) => {
      const { models } = findProvider({ providerId: provider === 'gemini' ? 'google' : provider });
      const tariffs = models.flatMap(({ id }) => catalogue.entry(`${provider}/${id}`).tariff ?? []);
      expect(tariffs.length).toBeGreaterThan(5);
      const usages = [
        usage(1, 1),
        usage(9e5, 7),
        usage(9e5, 7, 9e5),
        usage(9e5, 1e5, 0, 9e5),
        usage(10, 1, 50, 50),
      ];
      for (const { microUsd, worstRates } of tariffs) {
        for (const used of usages) {
          const reserved = used.inputTokens * worstRates.input + used.outputTokens * worstRates.output;
          expect(microUsd(used)).toBeLessThanOrEqual(Math.ceil(reserved));
        }
      }
    },
  );
});

describe('images', () => {
  const profile = (model, env = {}) => new Catalogue(env).entry(model).profile;

  it.each([
    ['anthropic/claude-haiku-4-5 openai/gpt-6-sol openai/o3 gemini/gemini-2.5-flash', true],
    ['openrouter/anthropic/claude-sonnet-4.5 ollama/qwen2.5vl:7b compatible/Qwen/Qwen3-VL-8B', true],
    [
      'openai/o3-mini openai/gpt-4 openai/gpt-4o-audio-preview openai/gpt-oss-20b deepseek/deepseek-chat',
      false,
    ],
    ['ollama/gemma3:1b compatible/mine nonsense', false],
  ])('are accepted by %s: %s', (models, accepted) => {
    for (const model of models.split(' '))
      expect([model, profile(model).acceptsImages]).toEqual([model, accepted]);
  });

  it('follow the user’s word', () => {
    const given = { acceptsImages: true, inflatesImageTokens: true };
    const prices = { 'compatible/mine': given, 'openai/gpt-4o': { acceptsImages: false } };
    const env = { MUSTERLOG_PRICES: JSON.stringify(prices) };
    expect(profile('compatible/mine', env)).toMatchObject(given);
    expect(profile('openai/gpt-4o', env)).toMatchObject({ acceptsImages: false, worstRates: { output: 10 } });
  });
});

describe('MUSTERLOG_PRICES', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'prices-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  function fromFile(content) {
    const file = path.join(folder, 'prices');
    writeFileSync(file, content);
    return new Catalogue({ MUSTERLOG_PRICES: file });
  }
  const YAML = '# Ours\nollama/qwen3:8b:\n  input: 0\n  output: 0.5\n  contextWindow: 30000\n';

  it.each([
    ['YAML', YAML],
    ['YAML with CR line endings', YAML.replaceAll('\n', '\r')],
    ['YAML from Windows', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
    [
      'JSON with tabs',
      '{\n\t"ollama/qwen3:8b": {\n\t\t"input": 0, "output": 0.5, "contextWindow": 30000,\n\t}\n}',
    ],
  ])('reads %s', (_, content) => {
    expect(fromFile(content).entry('ollama/qwen3:8b').profile).toEqual({
      contextWindow: 30_000,
      maxOutputTokens: 8192,
      worstRates: { input: 0, output: 0.5 },
      acceptsImages: false,
      inflatesImageTokens: false,
    });
  });

  it('keeps the bundled price when only a limit is given', () => {
    const catalogue = new Catalogue({ MUSTERLOG_PRICES: '{"openai/gpt-4o": {"maxOutputTokens": 999}}' });
    expect(catalogue.entry('openai/gpt-4o').profile).toMatchObject({
      maxOutputTokens: 999,
      worstRates: { output: 10 },
    });
  });

  it('takes Ollama’s window from its own setting', () => {
    const { profile } = new Catalogue({ OLLAMA_CONTEXT_LENGTH: '6000' }).entry('ollama/m');
    expect(profile).toMatchObject({ contextWindow: 6000, maxOutputTokens: 2000 });
  });

  it.each([
    ['openai/m: {input: 1}', /openai\/m needs both/],
    ['openai/m: {input: $1, output: 2}', /openai\/m: input must be a plain number/],
    ['openai/m:\n  input: 1,5\n  output: 2', /input must be a plain number/],
    ['openai/m: {input: 1,5, output: 2}', /takes only the fields.*not \["5"\]/],
    ['openai/m: {input: -1, output: .inf}', /input must.*output must/],
    ['openai/m: {context_window: 9000}', /contextWindow.*not \["context_window"\]/],
    ['openai/m: {contextWindow: 128.000}', /no separators/],
    ['gpt-4o: {input: 1, output: 2}', /PROVIDER\/ID/],
    ['openai/m: {}\nopenai/m: {}', /unique at line 2/],
    ['', /must map model names/],
    ['- openai/m', /must map model names/],
    [Buffer.from(`\uFEFF${YAML}`, 'utf16le'), /UTF-8/],
  ])('refuses %j', (content, message) => {
    expect(fromFile(content).problem).toMatch(new RegExp(`^MUSTERLOG_PRICES .*${message.source}`));
  });

  it('refuses a missing file, and a huge one', () => {
    expect(new Catalogue({ MUSTERLOG_PRICES: path.join(folder, 'none') }).problem).toMatch(/no such file/);
    expect(fromFile('#'.repeat(2 ** 21)).problem).toMatch(/larger than 1 MiB/);
  });
});
