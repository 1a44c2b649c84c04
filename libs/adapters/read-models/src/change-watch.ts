import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { mongo } from 'mongoose';
import type { Logger } from '#core';
import type { LiveGeneration } from './replay/live-generation.js';

const RETRY_MS = 250;

const keepsStatus = (change: mongo.ChangeStreamDocument): boolean =>
  change.operationType === 'update' && change.updateDescription.updatedFields?.status === undefined;

/** Tells readers when to look again. One change stream serves a whole process. */
export class ChangeWatch {
  private readonly listeners = new EventEmitter().setMaxListeners(0);
  private stream?: mongo.ChangeStream;
  private closed = false;

  constructor(
    private readonly live: LiveGeneration,
    private readonly logger: Logger,
  ) {
    live.onSwitch = () => this.ringAll();
    void this.follow();
  }

  /**
   * The listener is also called whenever a change may have been missed. It is told if a mission's status is known to be
   * the same. Gives a function that removes it.
   */
  on(topic: { mission: string } | 'positions', listener: (sameStatus?: boolean) => void): () => void {
    const name = topic === 'positions' ? topic : `mission ${topic.mission}`;
    this.listeners.on(name, listener);
    return () => this.listeners.off(name, listener);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stream?.close();
  }

  private async follow(): Promise<void> {
    while (!this.closed) {
      await this.followUntilInvalidated().catch((error: unknown) => {
        if (!this.closed)
          this.logger.warn({ err: error }, 'Lost sight of the read models, and will look again');
      });
      await delay(RETRY_MS);
    }
  }

  private ringAll(): void {
    for (const name of this.listeners.eventNames()) this.listeners.emit(name);
  }

  private async followUntilInvalidated(): Promise<void> {
    const { collections } = this.live;
    const watched = new RegExp(`^${collections.prefix}(\\w+_)?(missions|positions|control)$`);
    const stream = collections.db.watch([
      { $match: { $or: [{ 'ns.coll': watched }, { operationType: 'invalidate' }] } },
      { $project: { operationType: 1, ns: 1, documentKey: 1, 'updateDescription.updatedFields.status': 1 } },
    ]);
    this.stream = stream;
    try {
      // The stream opens with its first read. What changed before that was not seen.
      let change = await stream.tryNext();
      await this.live.positions();
      this.ringAll();
      for (; change?.operationType !== 'invalidate'; change = await stream.next()) {
        if (!change || !('documentKey' in change)) continue;
        const { coll } = change.ns;
        if (coll === collections.of('missions').collectionName)
          this.listeners.emit(`mission ${String(change.documentKey._id)}`, keepsStatus(change));
        if (coll.endsWith('missions')) continue;
        // A switch, or the progress of a generation that may be about to take over.
        if (coll !== collections.of('positions').collectionName) await this.live.positions();
        this.listeners.emit('positions');
      }
    } finally {
      await stream.close();
    }
  }
}
