import { randomUUID } from 'node:crypto';
import { ENGINE, type Order, type OrderContext, type OrderResult } from '#core';
import { threadRef } from '#domain';
import { ClaimedTurn, TurnLost, type RunnerDependencies } from './claimed-turn.js';
import { modelStep } from './model-step.js';
import { nextCall, toolStep } from './tool-step.js';

/** A nudge can be lost, so a runner also looks at the log this often. */
const LOOK_MS = 2000;

async function takeInHelpersWork(turn: ClaimedTurn): Promise<void> {
  await turn.proceed();
  const { snapshot, toMerge } = turn.thread;
  const merge = await turn.uses.workspaces.merge(turn.missionId, [snapshot, ...toMerge]);
  await turn.commit({ type: 'recordMerge', ...merge, merged: toMerge.length });
}

/** The one agent loop. It keeps nothing that the log lacks, so another runner can go on from any step. */
async function loop(turn: ClaimedTurn, draining: AbortSignal): Promise<void> {
  const interrupted = AbortSignal.any([turn.signal, draining]);
  while (turn.held) {
    const pending = nextCall(turn);
    if (draining.aborted) {
      await turn.proceed();
      await turn.commit({ type: 'release' });
    } else if (pending) await toolStep(turn, pending);
    else if (turn.thread.toMerge.length > 0) await takeInHelpersWork(turn);
    else await modelStep(turn, interrupted);
  }
}

/** Runs the turns that orders name, for any role. */
export class TurnRunner {
  constructor(private readonly uses: RunnerDependencies) {}

  async run(order: Order, { deliveries, draining }: OrderContext): Promise<OrderResult> {
    if (order.kind !== 'turn') return 'done';
    const { aggregates, signals, logger, telemetry } = this.uses;
    const ref = threadRef(order.mission, order.thread);
    let turn: ClaimedTurn | undefined;
    const look = (): void => void turn?.refresh().catch(() => undefined);
    const leave = signals.attend(order.mission, order.thread, look);
    const looking = setInterval(look, LOOK_MS);
    try {
      const runner = randomUUID();
      const claim = { type: 'claim', turn: order.turn, runner, takeOver: deliveries > 1 } as const;
      const claimed = await aggregates.threads.execute(ref, claim, { actor: ENGINE });
      if (!claimed.ok) return claimed.refusal.code === 'conflict' ? 'later' : 'done';
      // A claim whose acknowledgement was lost comes back with the latest state, which may be a successor's.
      const { turn: open, turnNumber } = claimed.state;
      if (open?.runner !== runner) return open && turnNumber === order.turn ? 'lost' : 'done';
      const held = (turn = new ClaimedTurn(order.mission, claimed.state, claimed.version, this.uses));
      await telemetry.turn(order.mission, held.thread, () =>
        loop(held, draining).catch(async (error: unknown) => {
          if (error instanceof TurnLost) return held.refresh();
          // The reply has been paid for, whatever its tools then met.
          await held.commitAnswer().catch(() => undefined);
          throw error;
        }),
      );
      // The order is deleted only once the log shows the end of its turn.
      const { thread } = turn;
      if (thread.turnNumber !== order.turn || !thread.turn) return 'done';
      return thread.turn.runner === undefined ? 'again' : 'lost';
    } finally {
      clearInterval(looking);
      leave();
      await turn
        ?.close()
        .catch((error: unknown) => logger.warn({ err: error }, 'Could not remove a working copy'));
    }
  }
}
