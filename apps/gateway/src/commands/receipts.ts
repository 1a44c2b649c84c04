import { Inject, Injectable } from '@nestjs/common';
import type { Envelope, Logger } from '#core';
import { Refusal, refuse } from '#domain';
import { LOGGER } from '#platform';
import { ApiError, diskFull } from '../api-error.js';
import { Cursors } from '../reads/cursors.js';
import type { Receipt } from '../schema/commands.js';
import { commandIdFor, UsedKeys, type Sent } from './used-keys.js';

type Outcome = { ok: true; sequence: number; events: unknown[] } | { ok: false; refusal: Refusal };
/** It may also throw a `Refusal`. */
type Run = (envelope: Envelope) => Promise<Outcome>;

export function checkKey(key: string): void {
  if (key.trim() === '' || key.length > 200)
    refuse('invalid', 'idempotencyKey: give 1 to 200 characters, such as a UUID');
}

/** Tells a client what became of a command, from the log alone: the projection is not on this path. */
@Injectable()
export class Receipts {
  constructor(
    private readonly cursors: Cursors,
    private readonly keys: UsedKeys,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** A repeat gets the first one's receipt, so that a subscription from its cursor misses nothing. */
  async for(sent: Sent, run: Run): Promise<Receipt> {
    const { id, ownerId } = sent.to;
    try {
      checkKey(sent.key);
      return { id, cursor: this.cursors.afterCommit(ownerId, await this.carryOut(sent, run)) };
    } catch (error) {
      // A plain copy, because GraphQL throws any field value that is an `Error`.
      if (error instanceof Refusal) return { refusal: { code: error.code, message: error.message } };
      this.logger.error({ err: error, id }, 'A command was not confirmed');
      throw (
        diskFull(error) ??
        new ApiError(
          'OUTCOME_UNKNOWN',
          'The command could not be confirmed, and may have been stored. Send it again with the same idempotency key.',
        )
      );
    }
  }

  private async carryOut(sent: Sent, run: Run): Promise<number> {
    const earlier = await this.earlier(sent);
    // A creation's input might be refused by now. Any other repeat runs, to finish a delivery that was cut short.
    if (earlier?.version === 1) return earlier.sequence;
    const outcome = await run({ actor: sent.actor, commandId: commandIdFor(sent) });
    if (!outcome.ok) throw outcome.refusal;
    if (outcome.events.length > 0) return outcome.sequence;
    // Nothing was stored: it changes nothing, or it is a repeat, perhaps of one that was still on its way.
    return (earlier ?? (await this.earlier(sent)) ?? outcome).sequence;
  }

  private async earlier(sent: Sent): ReturnType<UsedKeys['find']> {
    const use = await this.keys.find(sent);
    if (use && use.commandId !== commandIdFor(sent))
      refuse('conflict', `idempotencyKey: it was used for ${sent.to.id} with other input. Give a new key.`);
    return use;
  }
}
