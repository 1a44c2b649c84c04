import { LRUCache } from 'lru-cache';
import { foldMission, known, missionRef, refuse, type Commit, type FoldedMission } from '#domain';
import type { Bus } from '../ports/bus.js';
import { UnreadableCommit } from '../ports/event-log.js';

/** A state is kept at every so many positions. States share what has not changed, so they are small. */
const STRIDE = 250;
const CACHE_BYTES = 64 * 1024 * 1024;

interface Read {
  commits: Commit[];
  through: number;
  bytes: number;
  /** Entry N is the state at position N × STRIDE. */
  marks: FoldedMission[];
}

/** A mission as it was at any position, folded from the log. It is quick to ask again for the same mission. */
export class MissionHistory {
  private readonly cache = new LRUCache<string, Read>({
    max: 50,
    maxSize: CACHE_BYTES,
    ttl: 600_000,
    ttlAutopurge: true,
  });

  constructor(private readonly bus: Pick<Bus, 'log' | 'feed'>) {
    bus.log.onErased((mission) => this.cache.delete(mission));
  }

  /** With the commit that led to it. Throws a `Refusal` for a position that the mission does not have. */
  async at(id: string, position: number): Promise<FoldedMission & { commit: Commit }> {
    const { commits, marks } = await this.readTo(id, position);
    const foldOn = (from: FoldedMission | undefined, to: number): FoldedMission =>
      foldMission(commits.slice(from?.position ?? 0, to), from);
    const nearest = Math.floor(position / STRIDE);
    while (marks.length <= nearest) marks.push(foldOn(marks.at(-1), marks.length * STRIDE));
    return {
      ...foldOn(marks[nearest], position),
      commit: known(commits[position - 1], `position ${position}`),
    };
  }

  private async readTo(id: string, position: number): Promise<Read> {
    const cached = this.cache.get(id) ?? { commits: [], through: 0, bytes: 1, marks: [] };
    if (position >= 1 && position <= cached.commits.length) return cached;
    const read = { ...cached, commits: [...cached.commits], marks: [...cached.marks] };
    for await (const entry of this.bus.feed.range(missionRef(id), read.through, Infinity)) {
      if (entry instanceof UnreadableCommit) {
        if (position > read.commits.length) throw entry;
        break;
      }
      read.commits.push(entry.commit);
      read.through = entry.sequence;
      read.bytes += entry.bytes;
    }
    if (await this.bus.log.isErased(id)) refuse('notFound', `There is no mission ${id}.`);
    this.cache.set(id, read, { size: Math.min(read.bytes, CACHE_BYTES / 2) });
    if (position < 1 || position > read.commits.length)
      refuse('invalid', `The mission ${id} has positions 1 to ${read.commits.length}.`);
    return read;
  }
}
