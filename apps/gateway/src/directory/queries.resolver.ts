import { Inject } from '@nestjs/common';
import { Query, Resolver, Subscription } from '@nestjs/graphql';
import { agentYaml, teamYaml, type Bus } from '#core';
import { DIRECTORY, DIRECTORY_TOOLS, findEntry, OPTIONAL_TOOLS } from '#domain';
import { BUS } from '#platform';
import { READS } from '../access/limits.js';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { EventPage } from '../schema/activity.js';
import { EventsArgs, Freshness, LookupArgs } from '../schema/queries.js';
import { byName, DirectoryReads } from './directory-reads.js';
import { entryView } from './directory-views.js';
import { Agent, AgentPage } from './schema/agents.js';
import { AgentsArgs, DirectoryChange, TeamsArgs } from './schema/operations.js';
import { Repository } from './schema/repositories.js';
import { Category, Team, TeamPage } from './schema/teams.js';

const ONE = { nullable: true, ...READS } as const;

@Resolver()
export class DirectoryResolver {
  constructor(
    private readonly reads: DirectoryReads,
    private readonly pages: Pages,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  @Query(() => Agent, ONE)
  @Needs('viewer', 'anyTeam')
  async agent(@Given() args: LookupArgs, @Who() caller: Caller) {
    const views = await this.reads.views(args, caller);
    const agent = views.directory.agents.get(args.id);
    return agent && views.agent(agent);
  }

  @Query(() => AgentPage, { description: 'By name.' })
  @Needs('viewer', 'anyTeam')
  agents(@Given() args: AgentsArgs, @Who() caller: Caller) {
    return this.reads.agents(args, caller);
  }

  @Query(() => [String], { description: 'The tools that an agent can be given or denied.' })
  @Needs('viewer', 'anyTeam')
  agentTools() {
    return OPTIONAL_TOOLS;
  }

  @Query(() => [String], {
    description: 'Tools that an agent has only if an `allow` or `ask` rule, with no pattern, names them.',
  })
  @Needs('viewer', 'anyTeam')
  grantableTools() {
    return DIRECTORY_TOOLS;
  }

  @Query(() => Team, { ...ONE, description: '`id` may also be its name.' })
  @Needs('viewer', 'anyTeam')
  async team(@Given() args: LookupArgs, @Who() caller: Caller) {
    const views = await this.reads.views(args, caller);
    const team = findEntry(views.directory.teams.values(), args.id);
    return team && views.team(team);
  }

  @Query(() => TeamPage, { description: 'By name.' })
  @Needs('viewer', 'anyTeam')
  teams(@Given() args: TeamsArgs, @Who() caller: Caller) {
    return this.reads.teams(args, caller);
  }

  @Query(() => [Category], { ...READS, description: 'In the order in which they were arranged.' })
  @Needs('viewer', 'anyTeam')
  async categories(@Given() args: Freshness, @Who() caller: Caller) {
    const views = await this.reads.views(args, caller);
    return views.directory.categories.map((category) => views.category(category));
  }

  @Query(() => Repository, { ...ONE, description: '`id` may also be its name.' })
  @Needs('viewer', 'anyTeam')
  async repository(@Given() args: LookupArgs, @Who() caller: Caller) {
    const { directory } = await this.reads.views(args, caller);
    const repository = findEntry(directory.repositories.values(), args.id);
    return repository && entryView(repository);
  }

  @Query(() => [Repository], { ...READS, description: 'By name.' })
  @Needs('viewer', 'anyTeam')
  async repositories(@Given() args: Freshness, @Who() caller: Caller) {
    const { directory } = await this.reads.views(args, caller);
    return byName(directory.repositories.values()).map(entryView);
  }

  @Query(() => String, { ...ONE, description: 'As YAML, for `importAgent`.' })
  @Needs('viewer', 'anyTeam')
  async exportAgent(@Given() args: LookupArgs, @Who() caller: Caller) {
    const { directory } = await this.reads.views(args, caller);
    return directory.agents.has(args.id) ? agentYaml(directory, args.id) : null;
  }

  @Query(() => String, {
    nullable: true,
    complexity: 10_000,
    description: 'As YAML, with its agents and images: for `importTeam`, or as the team of one mission.',
  })
  @Needs('viewer', 'anyTeam')
  async exportTeam(@Given() args: LookupArgs, @Who() caller: Caller) {
    const { directory } = await this.reads.views(args, caller);
    const team = findEntry(directory.teams.values(), args.id);
    return team && teamYaml(directory, team.id, this.bus.blobs);
  }

  @Query(() => EventPage, {
    description: 'Every change to agents, teams, categories and repositories, and by whom.',
  })
  @Needs('viewer')
  async directoryEvents(@Given() args: EventsArgs) {
    await this.reads.views({});
    return this.pages.events(DIRECTORY.ownerId, args);
  }

  @Subscription(() => DirectoryChange, {
    resolve: (value: unknown) => value,
    description:
      'Speaks at once, and again after any agent, team, category or repository changes, or a team goes live or offline.',
  })
  @Needs('viewer', 'anyTeam')
  directoryChanged(@Who() caller: Caller) {
    return this.reads.changes(caller);
  }
}
