import { count, dollars, whole } from '../report/figures.js';
import type { Plan } from './plan.js';

/** The most that the trials which are left can cost. The engine holds each mission to its caps. */
export function describeCeiling({ open, finished, settings, models }: Plan): string {
  const { budget, models: names } = settings;
  const done = finished > 0 ? ` (${whole(finished)} already done)` : '';
  const missions = `${count(open.length, 'mission')} to run${done}`;
  if (names.length === 0 || open.length === 0) return `${missions}, at no cost.`;
  const start = `${missions}, on ${names.join(', ')}. That takes at most ${whole(open.length * budget.tokens)} tokens`;
  const rates = names.flatMap((name) => models.profile(name).worstRates ?? []);
  if (rates.length < names.length)
    return `${start}. A model has no known price, so nothing bounds the cost in dollars: MUSTERLOG_PRICES can give one.`;
  const dearest = Math.max(...rates.flatMap(({ input, output }) => [input, output]));
  const microUsd = Math.min(Math.round(budget.usd * 1e6), Math.ceil(budget.tokens * dearest));
  return `${start}, and costs at most ${dollars(Math.ceil((open.length * microUsd) / 1e4) / 100)}.`;
}
