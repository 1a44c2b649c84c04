import type { ModelProfile } from '#core';
import { OLLAMA_WINDOW_SETTING, parseModelName, PRICES_SETTING, setting } from '../providers.js';
import type { Env } from '../providers.js';
import { readOverrides } from './overrides.js';
import type { Override } from './overrides.js';
import { flatTariff, listedModel } from './tariff.js';
import type { Tariff } from './tariff.js';

/**
 * By the first match: the context window, for a model that the price list lacks, and the output limit,
 * which the list never has.
 */
const LIMITS: [RegExp, contextWindow: number, maxOutputTokens: number][] = [
  [/^anthropic\/claude-3-(?!7)/, 200_000, 4096],
  [/^anthropic\/claude-opus-4-([01]\b|\d{8})/, 200_000, 32_000],
  [/^anthropic\/claude-(3-7|[a-z]+-4)/, 200_000, 64_000],
  [/^anthropic\/claude-[a-z]+-[5-9]/, 1_000_000, 128_000],
  [/^anthropic\//, 200_000, 32_000],
  [/^openai\/(gpt-3|gpt-4(-|$))/, 8192, 4096],
  [/^openai\/(gpt-4|.*chat)/, 128_000, 16_384],
  [/^openai\/gpt-[5-9]/, 400_000, 128_000],
  [/^openai\/o\d/, 200_000, 65_536],
  [/^deepseek\/deepseek-(chat|v3)/, 64_000, 8192],
  [/^gemini\/gemini-(2\.5|[3-9])/, 1_000_000, 65_536],
  [/^(deepseek|minimax)\//, 128_000, 32_768],
  [/^(openai|openrouter)\//, 128_000, 16_384],
];
const UNKNOWN = [/./, 32_768, 8192] as const;

/** Families that take images, by the last part of a model's name, whoever serves them. */
const VISION = [
  /^claude-(?!instant|[12]\b|3[-.]5-haiku)/,
  /^(ft:)?(chatgpt-4o|gpt-4o|gpt-4\.[15]|gpt-4-turbo(?!-preview)|gpt-[5-9]|o1(?!-mini|-preview)|o3(?!-mini)|o4)/,
  /^gemini-(1\.5|[2-9]|(flash|pro)(-lite)?-latest)/,
  /^(llava|pixtral|llama-?4|qwen[\d.]+-?vl|llama-?3\.2.*vision|gemma-?3[:-](4|12|27)b)/,
];
/** Members of those families that do not. */
const NO_VISION = /audio|realtime|search-|transcribe|tts|embedding|spark/;

export interface CatalogueEntry {
  profile: ModelProfile;
  tariff: Tariff | undefined;
}

/** What is known of each model's limits and price: the user's figures first, then the bundled ones. */
export class Catalogue {
  /** Set when the user's figures cannot be read. No model may be called then, as its cost would be wrong. */
  readonly problem: string | undefined;
  readonly #overrides: Map<string, Override>;
  readonly #ollamaWindow: number | undefined;
  readonly #entries = new Map<string, CatalogueEntry>();

  constructor(env: Env) {
    const overrides = readOverrides(setting(env, PRICES_SETTING));
    this.problem = typeof overrides === 'string' ? overrides : undefined;
    this.#overrides = typeof overrides === 'string' ? new Map<string, Override>() : overrides;
    // This is Ollama's own setting, and Ollama also ignores a value that is not a positive integer.
    const window = Number(setting(env, OLLAMA_WINDOW_SETTING));
    this.#ollamaWindow = Number.isInteger(window) && window > 0 ? window : undefined;
  }

  entry(model: string): CatalogueEntry {
    const entry = this.#entries.get(model) ?? this.#describe(model);
    this.#entries.set(model, entry);
    return entry;
  }

  #describe(model: string): CatalogueEntry {
    const name = parseModelName(model);
    const given: Override =
      this.#overrides.get(model) ?? (name?.provider.free ? { input: 0, output: 0 } : {});
    const listed = name?.provider.priceList ? listedModel(name.provider.priceList, name.id) : {};
    const [, usualWindow, usualOutput] = LIMITS.find(([pattern]) => pattern.test(model)) ?? UNKNOWN;
    const served = name?.providerName === 'ollama' ? this.#ollamaWindow : undefined;
    const contextWindow = given.contextWindow ?? served ?? listed.contextWindow ?? usualWindow;
    const { input, output } = given;
    const tariff =
      input !== undefined && output !== undefined ? flatTariff({ ...given, input, output }) : listed.tariff;
    // Output shares the window with the input, so a small window must not be given over to it.
    const maxOutputTokens = given.maxOutputTokens ?? Math.min(usualOutput, Math.floor(contextWindow / 3));
    const family = name?.id.split('/').at(-1)?.toLowerCase() ?? '';
    const {
      acceptsImages = VISION.some((pattern) => pattern.test(family)) && !NO_VISION.test(family),
      inflatesImageTokens = family.includes('gpt-4o-mini'),
    } = given;
    const worstRates = tariff?.worstRates ?? null;
    return {
      profile: { contextWindow, maxOutputTokens, worstRates, acceptsImages, inflatesImageTokens },
      tariff,
    };
  }
}
