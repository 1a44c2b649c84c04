import { Inject } from '@nestjs/common';
import { Args, ID, Int, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Workspaces } from '#core';
import type { ChangedFile } from '#domain';
import { ReadModels, type MissionDocument } from '#read-models';
import { ASKS_SERVICES } from '../access/limits.js';
import { WORKSPACES } from '../provider-tokens.js';
import { Cursors } from '../reads/cursors.js';
import { limitOf, paged } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { Mission } from '../schema/mission.js';
import { PageArgs } from '../schema/paging.js';
import { ChangedFilePage, Changes } from './schema.js';

interface Comparison extends Changes {
  mission: string;
  changed: ChangedFile[];
}

@Resolver(() => Mission)
export class MissionFilesResolver {
  constructor(
    private readonly store: ReadModels,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  @ResolveField(() => Changes, {
    nullable: true,
    description:
      'From the files that it began with to those of its latest result, or else to the merged work.',
    complexity: ({ childComplexity }) => ASKS_SERVICES.complexity + childComplexity,
  })
  async changes(
    @Parent() { id, base, snapshot, result }: MissionDocument,
    @Args('review', { type: () => ID, nullable: true, description: 'What this review judged, instead.' })
    review?: string | null,
  ): Promise<Comparison | null> {
    const whole = { base, snapshot: result?.snapshot ?? snapshot };
    const ends = typeof review === 'string' ? await this.store.get('reviews', id, review) : whole;
    if (!ends) return null;
    const changed = await this.workspaces.changedFiles(id, ends.base, ends.snapshot);
    return { mission: id, from: ends.base, to: ends.snapshot, changed };
  }
}

@Resolver(() => Changes)
export class FileChangesResolver {
  constructor(
    private readonly cursors: Cursors,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  @ResolveField(() => Int)
  fileCount(@Parent() { changed }: Comparison) {
    return changed.length;
  }

  @ResolveField(() => ChangedFilePage, { description: 'By path.' })
  files(@Parent() { changed }: Comparison, @Given() args: PageArgs) {
    const limit = limitOf(args);
    const after = args.after === undefined ? '' : this.cursors.read('files', args.after);
    const rest = changed.filter(({ path }) => path > after).sort((a, b) => (a.path < b.path ? -1 : 1));
    return paged(
      { items: rest.slice(0, limit), more: rest.length > limit },
      args,
      ({ path }) => this.cursors.write('files', path),
      (file) => file,
    );
  }

  @ResolveField(() => String, {
    description: 'A unified diff. Past 8 MiB it is cut, and says so.',
    ...ASKS_SERVICES,
  })
  diff(
    @Parent() { mission, from, to, changed }: Comparison,
    @Args('path', { type: () => String, nullable: true, description: 'Of this file alone.' })
    path?: string | null,
  ) {
    if (typeof path === 'string' && !changed.some((file) => file.path === path)) return '';
    return this.workspaces.diff(mission, from, to, path ?? undefined);
  }
}
