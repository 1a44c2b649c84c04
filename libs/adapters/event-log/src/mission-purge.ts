import type { JetStreamManager } from '@nats-io/jetstream';
import type { ObjectInfo } from '@nats-io/obj';
import type { Parking } from '#core';
import { missionRef } from '#domain';
import { listObjects, type ListedObject } from './list-objects.js';
import { BLOB_BUCKET, BLOB_STREAM, LOG_STREAM, logFilter, subjectOf, WORK_STREAM } from './subjects.js';
import type { Tombstones } from './tombstones.js';

/** Removes all that NATS holds of an erased mission. It can be repeated, and finishes what a crash cut short. */
export class MissionPurge {
  private listed: Promise<unknown> = Promise.resolve();
  private nextList?: Promise<ListedObject[]>;

  constructor(
    private readonly manager: JetStreamManager,
    private readonly parking: Parking,
    private readonly tombstones: Tombstones,
  ) {}

  async run(mission: string): Promise<void> {
    if (!(await this.tombstones.has(mission))) throw new Error(`${mission} has no tombstone`);
    const { streams } = this.manager;
    await streams.purge(LOG_STREAM, { filter: logFilter(missionRef(mission)) });
    await streams.purge(LOG_STREAM, { filter: `log.*.*.*.deliveries.${subjectOf(mission)}` });
    await streams.purge(WORK_STREAM, { filter: `work.*.${subjectOf(mission)}.>` });
    for (const { name, subject } of await this.listBlobs()) {
      if (!name.startsWith(`${mission}/`)) continue;
      const record = await streams.getMessage(BLOB_STREAM, { last_by_subj: subject });
      if (!record) continue;
      // The store's own `delete` unlists a blob first, so a crash would strand its chunks. It also keeps the name.
      const { nuid } = record.json<ObjectInfo>();
      await streams.purge(BLOB_STREAM, { filter: `$O.${BLOB_BUCKET}.C.${nuid}` });
      await streams.purge(BLOB_STREAM, { filter: subject });
    }
    for (const { reader, sequence, obstacle } of await this.parking.list())
      if (obstacle.aggregate.ownerId === mission) await this.parking.release(reader, sequence);
  }

  /** The store can only be listed whole, so all who ask during one listing share the next. */
  private listBlobs(): Promise<ListedObject[]> {
    this.nextList ??= this.listed.then(() => {
      this.nextList = undefined;
      return listObjects(this.manager);
    });
    this.listed = this.nextList.then(
      () => undefined,
      () => undefined,
    );
    return this.nextList;
  }
}
