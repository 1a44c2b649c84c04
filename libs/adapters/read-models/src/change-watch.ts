import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { mongo } from 'mongoose';
import type { Logger } from '#core';
import type { Collections } from './collections.js';

const RETRY_MS = 250;

/** Tells readers when to look again. One change stream serves a whole process. */
export class ChangeWatch {
  private readonly listeners = new EventEmitter().setMaxListeners(0);
  private stream?: mongo.ChangeStream;
  private closed = false;

  constructor(
    private readonly collections: Collections,
    private readonly logger: Logger,
  ) {
    void this.follow();
  }

  /** The listener is also called whenever a change may have been missed. Gives a function that removes it. */
  on(topic: { mission: string } | 'positions', listener: () => void): () => void {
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

  private async followUntilInvalidated(): Promise<void> {
    const missions = this.collections.of('missions').collectionName;
    const positions = this.collections.of('positions').collectionName;
    const { connection } = this.collections;
    const stream = connection
      .getClient()
      .db(connection.name)
      .watch([
        { $match: { $or: [{ 'ns.coll': { $in: [missions, positions] } }, { operationType: 'invalidate' }] } },
        { $project: { operationType: 1, ns: 1, documentKey: 1 } },
      ]);
    this.stream = stream;
    try {
      // The stream opens with its first read. What changed before that was not seen.
      let change = await stream.tryNext();
      for (const name of this.listeners.eventNames()) this.listeners.emit(name);
      for (; change?.operationType !== 'invalidate'; change = await stream.next()) {
        if (!change || !('documentKey' in change)) continue;
        this.listeners.emit(
          change.ns.coll === missions ? `mission ${String(change.documentKey._id)}` : 'positions',
        );
      }
    } finally {
      await stream.close();
    }
  }
}
