// Three of the four counts, from what the witnesses saw. Each entry describes one breach.
import type { Asked } from './model-witness.ts';
import type { Caps } from './stories.ts';
import type { Charge } from './tool-witness.ts';

export function toolsRepeated(charges: Charge[]) {
  const names = charges.map(({ mission, account }) => `Mission ${mission} charged account ${account} again.`);
  return names.filter((name, index) => names.indexOf(name) < index);
}

/**
 * Requests for a step that came after a reply to it was recorded. A reply counts as recorded from when the log
 * says so, or from when a later request quotes it, so a log that has forgotten it hides nothing.
 */
export function callsRepeated(asked: Asked[], logged: Map<number, number>) {
  const recorded = new Map<string, { reply: number; at: number }>();
  const quoted = asked.flatMap(({ quotes, at }) => quotes.map((reply) => [reply, at] as const));
  for (const [reply, at] of [...logged, ...quoted]) {
    const { step } = asked[reply]!;
    if (at < (recorded.get(step)?.at ?? Infinity)) recorded.set(step, { reply, at });
  }
  const kept = new Set([...logged, ...quoted].map(([reply]) => reply));
  return asked.flatMap(({ step, at }, index) => {
    const first = recorded.get(step);
    if (!first || first.reply === index || (at <= first.at && !kept.has(index))) return [];
    return `Mission ${step} was asked for again, ${at - first.at} ms after reply ${first.reply} was recorded.`;
  });
}

/** The highest share of a cap that the bill came to, at any moment. */
export function fullest(asked: Asked[], mission: number, caps: (Caps & { from: number })[]) {
  let [tokens, microUsd, highest] = [0, 0, 0];
  for (const { at, billed } of asked.filter((request) => request.mission === mission)) {
    tokens += billed?.tokens ?? 0;
    microUsd += billed?.microUsd ?? 0;
    const { budgetTokens, budgetUsd } = caps.findLast(({ from }) => from <= at)!;
    highest = Math.max(highest, tokens / budgetTokens, microUsd / (budgetUsd * 1e6));
  }
  return highest;
}
