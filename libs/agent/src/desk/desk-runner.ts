import { ENGINE, handleInstruction, type Order, type OrderContext, type OrderResult } from '#core';
import { conversationRef, Refusal, type ConversationCommand } from '#domain';
import { DeskStep, type DeskTurnDependencies } from './desk-step.js';

/** Later messages wait behind this one, so a fault that lasts must not hold it for ever. */
const MOST_DELIVERIES = 10;

/** Runs the front desk's orders: `turn-N` for the lead, and `entry-N` for the engine. */
export class DeskRunner {
  constructor(private readonly uses: DeskTurnDependencies) {}

  async run(order: Order, { draining, deliveries }: OrderContext): Promise<OrderResult> {
    if (order.kind !== 'errand') return 'done';
    const [kind, number] = order.job.split('-');
    if (deliveries > MOST_DELIVERIES) await this.giveUp(order.owner, kind === 'turn', Number(number));
    else if (kind === 'turn') return this.runTurn(order.owner, Number(number), draining);
    else await handleInstruction(this.uses, order.owner, Number(number));
    return 'done';
  }

  private async runTurn(id: string, number: number, draining: AbortSignal): Promise<OrderResult> {
    const { conversations } = this.uses.aggregates;
    for (;;) {
      const conversation = await conversations.load(conversationRef(id));
      if (conversation?.turn?.number !== number) return 'done';
      if (draining.aborted) return 'again';
      try {
        await new DeskStep(this.uses, conversation, conversation.turn).run(draining);
      } catch (error) {
        if (error instanceof Refusal && error.code === 'fenced') return 'lost';
        throw error;
      }
    }
  }

  private async giveUp(id: string, isTurn: boolean, number: number): Promise<void> {
    const { conversations } = this.uses.aggregates;
    const call = (await conversations.load(conversationRef(id)))?.turn?.calls ?? 0;
    const text =
      "That message met a fault again and again, and was given up. /status shows what was done, and the leader service's log says why.";
    const posts = [{ kind: 'notice', text } as const];
    const command: ConversationCommand = isTurn
      ? { type: 'endTurn', turn: number, call, posts }
      : { type: 'handle', entry: number, posts };
    await conversations.execute(conversationRef(id), command, { actor: ENGINE });
  }
}
