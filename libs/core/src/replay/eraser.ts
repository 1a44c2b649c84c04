import {
  erasureDecider,
  erasureRef,
  LESSONS,
  missionRef,
  refuse,
  SKILLS,
  Unreadable,
  type Erasure,
  type ErasureCommand,
  type ErasureEvent,
  type ErasureReason,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import { CommandHandler, type Envelope, type Executed } from '../command-handler.js';
import type { Bus } from '../ports/bus.js';
import type { Lifecycle } from '../ports/lifecycle.js';
import { ENGINE } from '../post-office.js';
import { UnreadableCommit } from '../ports/event-log.js';

/** Erases missions. The tombstone comes first, and from then on the rest is owed, so a crash only delays it. */
export class Eraser {
  private readonly erasures: CommandHandler<Erasure, ErasureCommand, ErasureEvent>;

  constructor(
    private readonly bus: Pick<Bus, 'log' | 'feed' | 'purge' | 'parking'>,
    private readonly aggregates: Aggregates,
  ) {
    this.erasures = new CommandHandler(bus.log, erasureDecider);
  }

  find(mission: string): Promise<Erasure | undefined> {
    return this.erasures.load(erasureRef(mission));
  }

  /** Throws a `Refusal` for a mission that is unknown or still open. Nothing of it is in NATS when this resolves. */
  async erase(
    mission: string,
    reason: ErasureReason,
    envelope: Envelope,
  ): Promise<Executed<Erasure, ErasureEvent>> {
    if (!(await this.bus.log.isErased(mission))) await this.checkErasable(mission);
    const result = await this.erasures.execute(erasureRef(mission), { type: 'erase', reason }, envelope);
    if (result.ok) await this.bus.purge(mission);
    return result;
  }

  /** Whether it was erased. The log has the last word, and the last commit of any part of the mission counts. */
  async eraseIfEndedBefore(mission: string, time: number): Promise<boolean> {
    const ref = missionRef(mission);
    const { feed, log } = this.bus;
    const head = await feed.lastSequence(ref);
    const [last] = head === 0 ? [] : await Array.fromAsync(feed.range(ref, head - 1, head));
    if (!last || last instanceof UnreadableCommit || Date.parse(last.commit.at) >= time) return false;
    if ((await log.read(ref, 0)).at(-1)?.copy === 'open') return false;
    if (!(await this.aggregates.missions.load(ref))?.ended) return false;
    return (await this.erase(mission, 'retention', { actor: ENGINE })).ok;
  }

  /** All that a tombstone still owes. The purge is repeated, since a writer may have been on its way during the first. */
  async finish(mission: string, lifecycle: Lifecycle): Promise<void> {
    const erasure = await this.find(mission);
    if (!erasure || erasure.finishedAt !== undefined) return;
    await this.bus.purge(mission);
    // Its end may have been purged before anyone had settled what it proposed.
    const close = { type: 'close', mission, version: Number.MAX_SAFE_INTEGER } as const;
    await this.aggregates.lessons.execute(LESSONS, close, { actor: ENGINE });
    await this.aggregates.skills.execute(
      SKILLS,
      { ...close, verified: false, exposed: false },
      { actor: ENGINE },
    );
    await lifecycle.erase(mission);
    await this.erasures.execute(erasureRef(mission), { type: 'finish' }, { actor: ENGINE });
  }

  /** One that cannot be read, or whose copying was cut short, cannot be stopped either. So it goes as it is. */
  private async checkErasable(id: string): Promise<void> {
    const { feed, log, parking } = this.bus;
    const ref = missionRef(id);
    const head = /^[\w-]{1,100}$/.test(id) ? await feed.lastSequence(ref) : 0;
    if (head === 0) refuse('notFound', `There is no mission ${id}.`);
    if ((await parking.list()).some(({ obstacle }) => obstacle.aggregate.ownerId === id)) return;
    try {
      const mission = await this.aggregates.missions.load(ref);
      if (!mission || mission.ended || (await log.read(ref, 0)).at(-1)?.copy === 'open') return;
    } catch (error) {
      if (error instanceof Unreadable) return;
      throw error;
    }
    refuse('conflict', `The mission ${id} has not ended. Stop it first.`);
  }
}
