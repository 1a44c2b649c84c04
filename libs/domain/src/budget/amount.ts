/** Money and tokens, both whole numbers, so that sums are exact. */
export interface Amount {
  microUsd: number;
  tokens: number;
}

export const NOTHING: Amount = { microUsd: 0, tokens: 0 };

/** Applies one rule to the money and to the tokens. */
export function eachUnit(rule: (unit: keyof Amount) => number): Amount {
  return { microUsd: rule('microUsd'), tokens: rule('tokens') };
}

export function sum(...amounts: Amount[]): Amount {
  return eachUnit((unit) => amounts.reduce((total, amount) => total + amount[unit], 0));
}

/** Never below nothing. */
export function less(amount: Amount, taken: Amount): Amount {
  return eachUnit((unit) => Math.max(0, amount[unit] - taken[unit]));
}

export function covers(available: Amount, need: Amount): boolean {
  return available.microUsd >= need.microUsd && available.tokens >= need.tokens;
}

export function formatUsd(microUsd: number): string {
  return `$${(microUsd / 1e6).toFixed(microUsd % 10_000 === 0 ? 2 : 4)}`;
}

/** What one model call may cost: with its whole output limit, and with the lowest limit that is still of use. */
export interface Quote {
  full: Amount;
  least: Amount;
}
