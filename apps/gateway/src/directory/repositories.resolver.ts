import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Actor } from '#domain';
import { Needs } from '../access/needs.js';
import { DirectoryCommands } from './directory-commands.js';
import { DirectoryReads } from './directory-reads.js';
import { entryView } from './directory-views.js';
import {
  APPLIED,
  CreateRepositoryArgs,
  RepositoryArgs,
  RepositoryReceipt,
  UpdateRepositoryArgs,
} from './schema/operations.js';
import { Repository } from './schema/repositories.js';

const Command = (description?: string): MethodDecorator => Mutation(() => RepositoryReceipt, { description });

@Resolver(() => RepositoryReceipt)
export class RepositoryCommandsResolver {
  constructor(
    private readonly commands: DirectoryCommands,
    private readonly reads: DirectoryReads,
  ) {}

  @ResolveField(() => Repository, APPLIED)
  async repository(@Parent() { id, cursor }: RepositoryReceipt) {
    if (id === undefined) return null;
    const { directory } = await this.reads.views({ atLeast: cursor });
    const repository = directory.repositories.get(id);
    return repository && entryView(repository);
  }

  @Command("Registers a folder on the gateway's machine.")
  @Needs('admin')
  createRepository(@Args() args: CreateRepositoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('createRepository', args, actor, async () => {
      await this.commands.checkFolder(args.input.path);
      return { input: args.input };
    });
  }

  @Command()
  @Needs('admin')
  updateRepository(@Args() args: UpdateRepositoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('updateRepository', args, actor, async () => {
      await this.commands.checkFolder(args.changes.path);
      return { repository: args.repository, changes: args.changes };
    });
  }

  @Command('Forgets it. The folder is not touched.')
  @Needs('admin')
  deleteRepository(@Args() args: RepositoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('deleteRepository', args, actor);
  }
}
