import type { Amount, TokenUsage } from '#domain';
import type { Tally, Usage } from './documents.js';

export const NO_USAGE: Usage = {
  modelCalls: 0,
  failedCalls: 0,
  unpricedCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  lostTokens: 0,
  microUsd: 0,
  usd: 0,
};

export const COUNTERS = Object.keys(NO_USAGE).filter((name) => name !== 'usd') as (keyof Tally)[];

export function plus(usage: Usage, added: Partial<Tally>): Usage {
  const total = { ...usage };
  for (const counter of COUNTERS) total[counter] += added[counter] ?? 0;
  // A failed call's charge does not say whether its model has a price, so until one answers, nothing is not free.
  const unsure = total.modelCalls === 0 && total.lostTokens > 0 && total.microUsd === 0;
  total.usd = total.unpricedCalls > 0 || unsure ? null : total.microUsd / 1e6;
  return total;
}

/** `microUsd` is null for a model that has no price. */
export function answeredCall(usage: TokenUsage, microUsd: number | null): Partial<Tally> {
  return { ...usage, modelCalls: 1, ...(microUsd === null ? { unpricedCalls: 1 } : { microUsd }) };
}

export function failedCall({ tokens, microUsd }: Amount): Partial<Tally> {
  return { failedCalls: 1, lostTokens: tokens, microUsd };
}
