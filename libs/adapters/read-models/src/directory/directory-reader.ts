import { EMPTY_DIRECTORY, type Listing, type MissionStatus } from '#domain';
import type { Collections } from '../collections.js';
import { HEAD, type DirectoryHead, type Shelf } from './documents.js';

export type ProjectedDirectory = Listing & { sequence: number };

const OPEN: MissionStatus[] = ['planning', 'running', 'sleeping', 'waiting', 'paused'];

/** The directory is small and bounded, so it is read whole, and again only after it has changed. */
export class DirectoryReader {
  private cached?: ProjectedDirectory;
  private generation?: string;

  constructor(private readonly collections: Collections) {}

  /** Always as one commit left it, so a team never names an agent that is not there. */
  async read(): Promise<ProjectedDirectory> {
    if (this.generation !== this.collections.generation) this.cached = undefined;
    this.generation = this.collections.generation;
    for (let head = await this.head(); ;) {
      if (!head) return { ...EMPTY_DIRECTORY, sequence: 0 };
      const { sequence, categories } = head;
      if (this.cached?.sequence === sequence) return this.cached;
      const documents = await this.collections
        .of('directory')
        .find({ entry: { $ne: null } })
        .toArray();
      head = await this.head();
      if (head?.sequence !== sequence) continue;
      const entriesOn = <Name extends Shelf>(name: Name): Listing[Name] =>
        new Map(
          documents.flatMap(({ shelf, entry }) => (shelf === name && entry ? [[entry.id, entry]] : [])),
        ) as Listing[Name];
      this.cached = {
        ...{ sequence, categories },
        agents: entriesOn('agents'),
        teams: entriesOn('teams'),
        repositories: entriesOn('repositories'),
      };
      return this.cached;
    }
  }

  /** The ids of the teams that have an open mission, sorted. */
  async liveTeams(): Promise<string[]> {
    const ids: unknown[] = await this.collections
      .of('missions')
      .distinct('teamId', { status: { $in: OPEN } });
    return ids.filter((id) => typeof id === 'string').sort();
  }

  private async head(): Promise<DirectoryHead | undefined> {
    const found = await this.collections.of('directory').findOne({ _id: HEAD });
    return found?.entry as DirectoryHead | undefined;
  }
}
