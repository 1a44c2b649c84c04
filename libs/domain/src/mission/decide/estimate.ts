import type { Member } from '../../team/team.js';
import type { Rates } from '../commands.js';
import type { Plan } from '../plan.js';

/** Round guesses at one thread's use. They are shown to the person who approves, and bind nothing. */
const TYPICAL = { worker: { input: 80_000, output: 5000 }, verifier: { input: 30_000, output: 1500 } };

export function estimate(threads: Member[], rates: Rates): Plan['estimate'] {
  const total: Plan['estimate'] = { tokens: 0, microUsd: 0 };
  for (const { role, model } of threads) {
    const { input, output } = TYPICAL[role === 'verifier' ? role : 'worker'];
    const rate = rates[model];
    total.tokens += input + output;
    total.microUsd =
      rate && total.microUsd !== null
        ? total.microUsd + Math.ceil(input * rate.input + output * rate.output)
        : null;
  }
  return total;
}
