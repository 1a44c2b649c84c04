/** With no case, there is no rate and no interval. */
export interface Rate {
  count: number;
  of: number;
  rate: number | null;
  /** Wilson's, at 95%. */
  interval: [number, number] | null;
}

const Z = 1.959964;

export function rateOf(count: number, of: number): Rate {
  if (of === 0) return { count, of, rate: null, interval: null };
  const rate = count / of;
  const centre = count + Z ** 2 / 2;
  const reach = Z * Math.sqrt(count * (1 - rate) + Z ** 2 / 4);
  const [low, high] = [(centre - reach) / (of + Z ** 2), (centre + reach) / (of + Z ** 2)];
  return { count, of, rate, interval: [count === 0 ? 0 : low, count === of ? 1 : high] };
}

/** The exact two-sided sign test: how often a fair coin would split the cases at least this unevenly. */
export function signTest(wins: number, losses: number): number {
  const cases = wins + losses;
  let [logTerm, tail] = [-cases * Math.LN2, 0];
  for (let taken = 0; taken <= Math.min(wins, losses); taken += 1) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((cases - taken) / (taken + 1));
  }
  return Math.min(1, 2 * tail);
}

export function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}
