import { randomUUID } from 'node:crypto';
import { ENGINE, type Order, type OrderContext, type OrderResult } from '#core';
import { threadRef, type Thread } from '#domain';
import { ClaimedTurn, type RunnerDependencies } from './claimed-turn.js';
import { modelStep } from './model-step.js';
import { nextCall, toolStep } from './tool-step.js';
import { TurnLost } from './turn-writer.js';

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

const beginsWithCall = ({ turn, batch, call, toMerge }: Thread): boolean =>
  turn !== undefined && turn.runner === undefined && !batch && !call && toMerge.length === 0;

/** Runs the turns that orders name, for any role. */
export class TurnRunner {
  constructor(private readonly uses: RunnerDependencies) {}

  async run(order: Order, { deliveries, draining }: OrderContext): Promise<OrderResult> {
    if (order.kind !== 'turn') return 'done';
    const { signals, logger, telemetry } = this.uses;
    let turn: ClaimedTurn | undefined;
    const look = (): void => void turn?.refresh().catch(() => undefined);
    const leave = signals.attend(order.mission, order.thread, look);
    const looking = setInterval(look, LOOK_MS);
    try {
      const held = await this.claim(order, deliveries > 1);
      if (!(held instanceof ClaimedTurn)) return held;
      turn = held;
      await telemetry.turn(order.mission, held.thread, () =>
        loop(held, draining).catch(async (error: unknown) => {
          if (error instanceof TurnLost) return held.refresh();
          // A deferred reply has been paid for, whatever its tools then met.
          await held.commitDeferred().catch(() => undefined);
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

  private async claim(
    order: Extract<Order, { kind: 'turn' }>,
    takeOver: boolean,
  ): Promise<ClaimedTurn | OrderResult> {
    const { threads } = this.uses.aggregates;
    const ref = threadRef(order.mission, order.thread);
    const claim = { type: 'claim', turn: order.turn, runner: randomUUID(), takeOver } as const;
    const found = takeOver ? undefined : await threads.load(ref);
    // A first delivery that begins with a model call commits its claim with that call's reservation.
    if (found?.turnNumber === order.turn && beginsWithCall(found)) {
      const turn = new ClaimedTurn(order.mission, found, threads.versionOf(ref), this.uses);
      turn.deferClaim(claim);
      return turn;
    }
    const claimed = await threads.execute(ref, claim, { actor: ENGINE });
    if (!claimed.ok) return claimed.refusal.code === 'conflict' ? 'later' : 'done';
    // A claim whose acknowledgement was lost comes back with the latest state, which may be a successor's.
    const { turn: open, turnNumber } = claimed.state;
    if (open?.runner !== claim.runner) return open && turnNumber === order.turn ? 'lost' : 'done';
    return new ClaimedTurn(order.mission, claimed.state, claimed.version, this.uses);
  }
}
