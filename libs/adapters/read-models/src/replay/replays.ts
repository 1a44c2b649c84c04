import { randomBytes } from 'node:crypto';
import type { mongo } from 'mongoose';
import { refuse, type Actor } from '#domain';
import { FIRST_GENERATION, type Collections } from '../collections.js';
import type { ControlDocument, ReplayDocument } from './documents.js';

const KEPT_REPLAYS = 10;
/** How long a generation outlives its switch, for the queries that are still reading it. */
const GRACE_MS = 15_000;
const CONTROL = { _id: 'control' } as const;

type Counter = 'commits' | 'events';

const ofLatest = (fields: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [`replays.0.${name}`, value]));

/** Which generation is live, and the replays that make new ones. One document holds both, so a switch is one write. */
export class Replays {
  constructor(private readonly collections: Collections) {}

  async read(): Promise<ControlDocument> {
    return (await this.control.findOne(CONTROL)) ?? { ...CONTROL, live: FIRST_GENERATION, replays: [] };
  }

  /** A request joins a running one of its kind. A rebuild puts an end to a check, and a check waits for no rebuild. */
  async request(id: string, kind: ReplayDocument['kind'], startedBy: Actor): Promise<ReplayDocument> {
    for (;;) {
      await this.control.updateOne(
        CONTROL,
        { $setOnInsert: { live: FIRST_GENERATION, replays: [] } },
        { upsert: true },
      );
      const { replays } = await this.read();
      const running = replays.find(({ state }) => state === 'running');
      const same = replays.find((one) => one.id === id) ?? (running?.kind === kind ? running : undefined);
      if (same) return same;
      if (running?.kind === 'rebuild')
        refuse('conflict', 'A rebuild is running. Check once it has switched.');
      if (running) await this.end(running.id, { state: 'failed', problem: 'A rebuild took its place.' });
      const replay: ReplayDocument = {
        ...{ id, kind, startedBy, startedAt: new Date(), state: 'running', phase: 'waiting' },
        ...{
          commits: 0,
          totalCommits: 0,
          events: 0,
          documents: 0,
          differenceCount: 0,
          differences: [],
          indexes: {},
        },
        generation: randomBytes(4).toString('hex'),
      };
      await this.control.updateOne(
        { ...CONTROL, 'replays.state': { $ne: 'running' }, 'replays.id': { $ne: id } },
        { $push: { replays: { $each: [replay], $position: 0, $slice: KEPT_REPLAYS } } },
      );
    }
  }

  /** This and the next two change nothing once the replay has ended. */
  async update(
    id: string,
    fields: Partial<ReplayDocument> | Record<`indexes.${string}`, object>,
  ): Promise<void> {
    await this.change(id, { $set: ofLatest(fields) });
  }

  async count(id: string, more: Record<Counter, number>): Promise<void> {
    await this.change(id, { $inc: ofLatest(more) as Record<string, number> });
  }

  async end(id: string, fields: Partial<ReplayDocument>, live?: string): Promise<void> {
    await this.change(id, {
      $set: { ...ofLatest({ ...fields, phase: 'done' }), live },
      $currentDate: { 'replays.0.endedAt': true },
    });
  }

  async wantedGenerations(): Promise<string[]> {
    const { live, replays } = await this.read();
    const wanted = replays.flatMap(({ state, generation, replaced, endedAt }) => {
      if (state === 'running') return generation;
      return replaced !== undefined && Date.now() - (endedAt?.getTime() ?? 0) < GRACE_MS ? replaced : [];
    });
    return [live, ...wanted];
  }

  private get control(): mongo.Collection<ControlDocument> {
    return this.collections.shared('control');
  }

  private change(id: string, update: mongo.UpdateFilter<ControlDocument>): Promise<unknown> {
    return this.control.updateOne({ ...CONTROL, ...ofLatest({ id, state: 'running' }) }, update, {
      writeConcern: { w: 'majority' },
    });
  }
}
