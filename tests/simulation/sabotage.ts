// Each takes one defence out of a decider, from outside, to show that the checks notice. The product has no such switch.
import { missionDecider, threadDecider } from '#domain';

function wrap(decider, change) {
  const { decide } = decider;
  decider.decide = (state, command, context) => {
    const changed = (one) => change(one, state, context);
    const { commands } = command;
    return decide(
      state,
      commands ? { ...command, commands: commands.map(changed) } : changed(command),
      context,
    );
  };
}

/** The harm that each defence is there to prevent. The seeds are run until one shows it. */
export const SIGNS = {
  fencing: /a runner wrote after it was replaced/,
  'evidence-gate': /did not gather/,
  reservation: /the provider's bill passed the cap/,
};

export const SABOTAGE = {
  /** Whoever writes is taken for the turn's present runner. */
  fencing: () =>
    wrap(threadDecider, (command, thread) =>
      'epoch' in command ? { ...command, epoch: Math.max(command.epoch, thread?.epoch ?? 0) } : command,
    ),

  /** Whatever a verdict cites is taken for sound evidence of this Verifier's. */
  'evidence-gate': () =>
    wrap(missionDecider, (command, mission, { actor: { thread } }) => {
      if (command.type !== 'submitVerdict') return command;
      const { snapshot } = mission?.seats.get(thread) ?? {};
      const gathered = command.findings
        .flatMap(({ evidence }) => evidence)
        .map((id) => ({
          ...command.gathered.find((own) => own.id === id),
          id,
          thread,
          snapshot,
          flaw: undefined,
        }));
      return { ...command, gathered };
    }),

  /** A call starts whatever is left of its loan, and is only paid for afterwards. */
  reservation: () =>
    wrap(threadDecider, (command) =>
      command.next?.kind === 'call'
        ? { ...command, next: { ...command.next, loan: { microUsd: 1e12, tokens: 1e12 } } }
        : command,
    ),
};
