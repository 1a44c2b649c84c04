// Dollars per million tokens are also millionths of a dollar per token, so rates need no conversion.
import { createRequire } from 'node:module';
import type * as PriceList from '@pydantic/genai-prices';
import type { TokenUsage } from '#domain';

export interface Tariff {
  worstRates: { input: number; output: number };
  microUsd(usage: TokenUsage): number;
}

export interface Rates {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
}

/** What Anthropic and OpenAI charge for a cache write, over the price of input. */
const CACHE_WRITE_FACTOR = 1.25;

/** Floating-point noise must not add a millionth. */
function roundUp(microUsd: number): number {
  return Math.max(0, Math.ceil(microUsd - 1e-6));
}

/** Cached tokens are a part of the input, whatever a server reports. */
function splitInput({ inputTokens, cacheReadTokens, cacheWriteTokens }: TokenUsage) {
  const written = Math.min(cacheWriteTokens, inputTokens);
  const read = Math.min(cacheReadTokens, inputTokens - written);
  return { written, read, fresh: inputTokens - written - read };
}

export function flatTariff(rates: Rates): Tariff {
  const { input, output, cacheRead = input, cacheWrite = input * CACHE_WRITE_FACTOR } = rates;
  return {
    worstRates: { input: Math.max(input, cacheRead, cacheWrite), output },
    microUsd(usage) {
      const { fresh, read, written } = splitInput(usage);
      return roundUp(fresh * input + read * cacheRead + written * cacheWrite + usage.outputTokens * output);
    },
  };
}

function highest(prices: PriceList.ModelPrice[], keys: string[]): number {
  const rates = prices.flatMap((price) => keys.map((key) => price[key] ?? 0));
  return Math.max(
    ...rates.flatMap((rate) =>
      typeof rate === 'number' ? rate : [rate.base, ...rate.tiers.map(({ price }) => price)],
    ),
  );
}

/** Looks a model up in the bundled price list, which is large and so is loaded on first use. */
export function listedModel(providerId: string, id: string): { contextWindow?: number; tariff?: Tariff } {
  const { calcPrice } = createRequire(import.meta.url)('@pydantic/genai-prices') as typeof PriceList;
  const found = calcPrice({}, id, { providerId });
  if (!found) return {};
  const { model } = found;
  const contextWindow = model.context_window;
  // A price that changes with the date or the hour is a list.
  const prices = Array.isArray(model.prices) ? model.prices.map((period) => period.prices) : [model.prices];
  // The list leaves a price out both where it is zero and where it is unknown.
  if (!prices.every((price) => price.input_mtok && price.output_mtok)) {
    return { contextWindow, tariff: id.endsWith(':free') ? flatTariff({ input: 0, output: 0 }) : undefined };
  }
  const provider = { ...found.provider, models: [model] };
  const worstRates = {
    input: highest(prices, ['input_mtok', 'cache_read_mtok', 'cache_write_mtok']),
    output: highest(prices, ['output_mtok']),
  };
  const microUsd = (usage: TokenUsage) => {
    const { read, written } = splitInput(usage);
    const counts = {
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      cache_read_tokens: read,
      cache_write_tokens: written,
    };
    const dollars = calcPrice(counts, id, { provider })?.total_price;
    return dollars === undefined
      ? flatTariff({ ...worstRates, cacheWrite: worstRates.input }).microUsd(usage)
      : roundUp(dollars * 1e6);
  };
  return { contextWindow, tariff: { worstRates, microUsd } };
}
