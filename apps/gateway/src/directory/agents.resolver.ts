import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { readYaml } from '#core';
import type { Actor } from '#domain';
import { Needs } from '../access/needs.js';
import { Given } from '../resolvers/given.js';
import { DirectoryCommands } from './directory-commands.js';
import { DirectoryReads } from './directory-reads.js';
import { Agent } from './schema/agents.js';
import {
  AgentArgs,
  AgentReceipt,
  APPLIED,
  CreateAgentArgs,
  ImportArgs,
  UpdateAgentArgs,
} from './schema/operations.js';

const Command = (description?: string): MethodDecorator => Mutation(() => AgentReceipt, { description });

@Resolver(() => AgentReceipt)
export class AgentCommandsResolver {
  constructor(
    private readonly commands: DirectoryCommands,
    private readonly reads: DirectoryReads,
  ) {}

  @ResolveField(() => Agent, APPLIED)
  async agent(@Parent() { id, cursor }: AgentReceipt) {
    if (id === undefined) return null;
    const views = await this.reads.views({ atLeast: cursor });
    const agent = views.directory.agents.get(id);
    return agent && views.agent(agent);
  }

  @Command()
  @Needs('admin')
  createAgent(@Args() args: CreateAgentArgs, @Context('actor') actor: Actor) {
    return this.commands.send('createAgent', args, actor);
  }

  @Command('Missions that have started keep the agent as it was.')
  @Needs('admin')
  updateAgent(@Args() args: UpdateAgentArgs, @Context('actor') actor: Actor) {
    return this.commands.send('updateAgent', args, actor);
  }

  @Command('It leaves its teams too. Refused if that would empty one.')
  @Needs('admin')
  deleteAgent(@Args() args: AgentArgs, @Context('actor') actor: Actor) {
    return this.commands.send('deleteAgent', args, actor);
  }

  @Command()
  @Needs('admin')
  importAgent(@Given() args: ImportArgs, @Context('actor') actor: Actor) {
    return this.commands.send('importAgent', args, actor, () => ({
      file: readYaml(args.yaml),
      onClash: args.onClash,
    }));
  }
}
