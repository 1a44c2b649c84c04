import { Inject, Injectable } from '@nestjs/common';
import type { Bus, Executed, Logger } from '#core';
import { Refusal, refuse, type AggregateRef } from '#domain';
import { BUS, LOGGER } from '#platform';
import { ApiError } from '../api-error.js';
import { Cursors } from '../reads/cursors.js';
import type { Receipt } from '../schema/commands.js';

export function checkKey(key: string): void {
  if (key.trim() === '' || key.length > 200)
    refuse('invalid', 'idempotencyKey: give 1 to 200 characters, such as a UUID');
}

/** A plain copy, because GraphQL throws any field value that is an `Error`. */
const refused = ({ code, message }: Refusal): Receipt => ({ refusal: { code, message } });

/** Tells a client what became of a command, from the log alone: the projection is not on this path. */
@Injectable()
export class Receipts {
  constructor(
    private readonly cursors: Cursors,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async for(
    id: string,
    key: string,
    run: () => Promise<Executed<unknown, unknown> | { ok: true; sequence: number }>,
  ): Promise<Receipt> {
    try {
      checkKey(key);
      const result = await run();
      return result.ok
        ? { id, cursor: this.cursors.afterCommit(id, result.sequence) }
        : refused(result.refusal);
    } catch (error) {
      if (error instanceof Refusal) return refused(error);
      this.logger.error({ err: error, id }, 'A command was not confirmed');
      throw new ApiError(
        'OUTCOME_UNKNOWN',
        'The command could not be confirmed, and may have been stored. Send it again with the same idempotency key.',
      );
    }
  }

  /** A repeated creation finds what the first one made, even if its input would be refused by now. */
  forCreation(
    ref: AggregateRef,
    key: string,
    create: () => Promise<Executed<unknown, unknown>>,
  ): Promise<Receipt> {
    return this.for(ref.id, key, async () => {
      const sequence = await this.bus.feed.lastSequence(ref);
      return sequence > 0 ? { ok: true, sequence } : create();
    });
  }
}
