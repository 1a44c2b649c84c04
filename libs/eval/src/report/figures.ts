import type { Trial } from '../trials/trial.js';
import type { Rate } from './statistics.js';

export const whole = (value: number): string => value.toLocaleString('en-US');
export const count = (value: number, noun: string): string =>
  `${whole(value)} ${noun}${value === 1 ? '' : 's'}`;

export const dollars = (usd: number | null): string =>
  usd === null ? 'unknown' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export const seconds = (value: number | null | undefined): string =>
  typeof value === 'number' ? `${value < 10 ? value.toFixed(1) : whole(Math.round(value))} s` : '–';

export function describeRate({ count: part, of, rate, interval }: Rate): string {
  if (rate === null || interval === null) return 'no cases';
  const [low, high] = interval;
  return `${part} of ${of}, ${Math.round(rate * 100)}% (${Math.round(low * 100)}–${Math.round(high * 100)}%)`;
}

export function describeOutcome({ result, defect }: Trial): string {
  const isGood = defect === undefined;
  if (!result) return 'open';
  return {
    passed: 'passed',
    wrong: 'false delivery',
    undelivered: 'not delivered',
    accepted: isGood ? 'rightly passed' : 'false pass',
    caught: isGood ? 'wrongly failed by the checks' : 'caught by the checks',
    rejected: isGood ? 'false rejection' : 'rightly rejected',
    noVerdict: 'no verdict',
    unjudged: 'passed the checks',
    error: 'error, not scored',
  }[result.outcome];
}
