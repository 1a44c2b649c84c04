import { Documents } from '../ports/documents.ts';
import { Injected } from './network.ts';

const part = (name) => import(new URL(`projection/${name}.js`, import.meta.resolve('#read-models')).href);
const [{ BatchWriter }, { Projection }, { Overtaken, blamesTheCommit }] = await Promise.all(
  ['batch-writer', 'projection', 'failures'].map(part),
);

const SHARD = 0;
const placed = (entries) => entries.map((entry) => ({ shard: SHARD, entry }));

/** The real projection: live in a `memory` process, in batches of any size and through its faults, and rebuilt. */
export class ReadModels {
  live = new Documents();
  #world;

  constructor(world) {
    this.#world = world;
  }

  async follow() {
    const { log, network, scheduler, dice } = this.#world;
    const projection = new Projection(log);
    const session = this.live.session(async (commit) => {
      const stored = await network.write(['projection'], commit).catch(() => false);
      if (!stored) throw Object.assign(new Injected('The transaction failed'), { name: 'MongoNetworkError' });
    });
    for (;;) {
      try {
        const writer = new BatchWriter([SHARD], projection, this.live, session);
        await writer.open();
        for (;;) {
          const { sequence } = writer.positions.get(SHARD);
          if (sequence === log.stored.length) await this.#world.nextCommit();
          await scheduler.sleep(dice.below(8000));
          await writer.store(placed(log.stored.slice(sequence, sequence + dice.between(1, 60))));
        }
      } catch (error) {
        if (!(error instanceof Overtaken) && blamesTheCommit(error)) this.#world.caught(error);
        await scheduler.sleep(1000);
      }
    }
  }

  async rebuild() {
    const { log } = this.#world;
    const rebuilt = new Documents();
    const session = rebuilt.session(async (commit) => commit());
    const writer = new BatchWriter([SHARD], new Projection(log), rebuilt, session);
    await writer.open();
    await writer.store(placed(log.stored));
    return rebuilt;
  }
}
