import { setTimeout as delay } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { Models } from '#core';
import { agentIn, DIRECTORY, findEntry, foldName, Refusal, teamFor } from '#domain';
import { MODELS } from '#platform';
import { ChangeWatch, DirectoryReader, ReadModels } from '#read-models';
import { seesTeam, type Caller } from '../access/caller.js';
import { visibleDirectory } from '../access/visible.js';
import { isDatabaseFault } from '../api-error.js';
import type { Bell } from '../reads/bell.js';
import { Cursors } from '../reads/cursors.js';
import { Lookups } from '../reads/lookups.js';
import { stoppable } from '../reads/mission-streams.js';
import { limitOf, paged } from '../reads/pages.js';
import type { Page, PageArgs } from '../schema/paging.js';
import type { Freshness } from '../schema/queries.js';
import { DirectoryViews } from './directory-views.js';
import type { AgentsArgs, DirectoryChange, TeamsArgs } from './schema/operations.js';

/** Every projected commit rings the bell, so a subscriber looks no more often than this. */
const PACE_MS = 100;

function matches(search: string | undefined, texts: string[]): boolean {
  if (search === undefined) return true;
  const text = foldName(texts.join(' '));
  return foldName(search)
    .split(' ')
    .every((word) => text.includes(word));
}

export const byName = <Entry extends { id: string; name: string }>(entries: Iterable<Entry>): Entry[] =>
  [...entries]
    .map((entry) => ({ entry, key: sortKey(entry) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);

const sortKey = ({ id, name }: { id: string; name: string }): string =>
  `${foldName(name).normalize('NFD')}\n${id}`;

@Injectable()
export class DirectoryReads {
  private readonly reader: DirectoryReader;

  constructor(
    store: ReadModels,
    private readonly watch: ChangeWatch,
    private readonly lookups: Lookups,
    private readonly cursors: Cursors,
    @Inject(MODELS) private readonly models: Models,
  ) {
    this.reader = new DirectoryReader(store.collections);
  }

  /** It waits for all of the log, since whether a team is live depends on its missions. A caller sees only their own. */
  async views(freshness: Freshness, caller?: Caller): Promise<DirectoryViews> {
    await this.lookups.awaitAll(freshness);
    const [directory, live] = await Promise.all([this.reader.read(), this.reader.liveTeams()]);
    return new DirectoryViews(visibleDirectory(directory, caller), live, {
      defaultModel: this.models.defaultModel(),
      problemWith: (model) => this.models.problemWith(model),
    });
  }

  async agents(args: AgentsArgs, caller: Caller): Promise<Page<object>> {
    const views = await this.views(args, caller);
    const found = views.directory.agents
      .values()
      .filter(({ id, name, position }) => matches(args.search, [id, name, position]));
    return this.page('agents', found, args, (agent) => views.agent(agent));
  }

  async teams(args: TeamsArgs, caller: Caller): Promise<Page<object>> {
    const views = await this.views(args, caller);
    const { directory, liveTeams } = views;
    const { category, live, search } = args;
    const within =
      category === undefined ? undefined : (findEntry(directory.categories, category)?.id ?? null);
    const found = directory.teams.values().filter((team) => {
      const members = team.members.flatMap(({ agent }) => [agent, agentIn(directory, agent).name]);
      return (
        (within === undefined || team.category === within) &&
        (live === undefined || liveTeams.includes(team.id) === live) &&
        matches(search, [team.id, team.name, team.purpose, ...members])
      );
    });
    return this.page('teams', found, args, (team) => views.team(team));
  }

  /** What names no team may be the id of one that has been deleted. */
  async teamIdOf(idOrName: string): Promise<string> {
    return findEntry((await this.reader.read()).teams.values(), idOrName)?.id ?? idOrName;
  }

  /** Why a mission with this `team` could not start now. */
  async problemWith(team: unknown, caller: Caller): Promise<string | null> {
    await this.lookups.awaitOwner(DIRECTORY, {});
    try {
      teamFor(visibleDirectory(await this.reader.read(), caller), team);
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  changes(caller: Caller): AsyncIterableIterator<DirectoryChange> {
    return stoppable((bell) => this.follow(bell, caller));
  }

  private page<Entry extends { id: string; name: string }>(
    kind: string,
    entries: Iterable<Entry>,
    args: PageArgs,
    viewOf: (entry: Entry) => object,
  ): Page<object> {
    const limit = limitOf(args);
    const after = args.after === undefined ? '' : this.cursors.read(kind, args.after);
    const rest = byName(entries).filter((entry) => sortKey(entry) > after);
    const slice = { items: rest.slice(0, limit), more: rest.length > limit };
    return paged(slice, args, (entry) => this.cursors.write(kind, sortKey(entry)), viewOf);
  }

  private async *follow(bell: Bell, caller: Caller): AsyncGenerator<DirectoryChange> {
    const stop = this.watch.on('positions', bell.ring);
    let told: string | undefined;
    try {
      do {
        try {
          const [{ sequence }, live] = await Promise.all([this.reader.read(), this.reader.liveTeams()]);
          const liveTeams = live.filter((id) => seesTeam(caller, id));
          const change = { cursor: this.cursors.afterCommit(DIRECTORY.id, sequence), liveTeams };
          if (JSON.stringify(change) !== told) yield change;
          told = JSON.stringify(change);
        } catch (error) {
          if (!isDatabaseFault(error)) throw error;
          bell.ring();
        }
        await delay(PACE_MS);
      } while (await bell.wait());
    } finally {
      stop();
    }
  }
}
