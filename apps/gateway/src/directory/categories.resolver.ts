import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Actor } from '#domain';
import { Needs } from '../access/needs.js';
import { DirectoryCommands } from './directory-commands.js';
import { DirectoryReads } from './directory-reads.js';
import {
  APPLIED,
  CategoryArgs,
  CategoryReceipt,
  CreateCategoryArgs,
  MoveCategoryArgs,
  RenameCategoryArgs,
} from './schema/operations.js';
import { Category } from './schema/teams.js';

const Command = (description?: string): MethodDecorator => Mutation(() => CategoryReceipt, { description });

@Resolver(() => CategoryReceipt)
export class CategoryCommandsResolver {
  constructor(
    private readonly commands: DirectoryCommands,
    private readonly reads: DirectoryReads,
  ) {}

  @ResolveField(() => Category, APPLIED)
  async category(@Parent() { id, cursor }: CategoryReceipt) {
    if (id === undefined) return null;
    const views = await this.reads.views({ atLeast: cursor });
    const category = views.directory.categories.find((other) => other.id === id);
    return category && views.category(category);
  }

  @Command()
  @Needs('admin')
  createCategory(@Args() args: CreateCategoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('createCategory', args, actor);
  }

  @Command()
  @Needs('admin')
  renameCategory(@Args() args: RenameCategoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('renameCategory', args, actor);
  }

  @Command('Changes the order of the categories.')
  @Needs('admin')
  moveCategory(@Args() args: MoveCategoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('moveCategory', args, actor);
  }

  @Command('Its teams move to Uncategorized.')
  @Needs('admin')
  deleteCategory(@Args() args: CategoryArgs, @Context('actor') actor: Actor) {
    return this.commands.send('deleteCategory', args, actor);
  }
}
