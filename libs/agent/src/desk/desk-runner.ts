import { handleInstruction, type Order, type OrderContext, type OrderResult } from '#core';
import { conversationRef, Refusal } from '#domain';
import { DeskStep, type DeskTurnDependencies } from './desk-step.js';

/** Runs the front desk's orders: `turn-N` for the lead, and `entry-N` for the engine. */
export class DeskRunner {
  constructor(private readonly uses: DeskTurnDependencies) {}

  async run(order: Order, { draining }: OrderContext): Promise<OrderResult> {
    if (order.kind !== 'errand') return 'done';
    const [kind, number] = order.job.split('-');
    if (kind === 'turn') return this.runTurn(order.owner, Number(number), draining);
    await handleInstruction(this.uses, order.owner, Number(number));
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
}
