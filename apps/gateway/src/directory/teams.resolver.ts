import { Inject } from '@nestjs/common';
import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { readTeamYaml, type Bus } from '#core';
import type { Actor } from '#domain';
import { BUS } from '#platform';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { teamEdit } from '../access/touches.js';
import { Given } from '../resolvers/given.js';
import { DirectoryCommands } from './directory-commands.js';
import { DirectoryReads } from './directory-reads.js';
import { memberPatch, teamPatch } from './patches.js';
import {
  AddMemberArgs,
  APPLIED,
  CreateTeamArgs,
  ImportArgs,
  MemberArgs,
  MoveMemberArgs,
  PlaceMembersArgs,
  SwapMemberArgs,
  TeamArgs,
  TeamReceipt,
  UpdateMemberArgs,
  UpdateTeamArgs,
} from './schema/operations.js';
import { Team } from './schema/teams.js';

const Command = (description?: string): MethodDecorator => Mutation(() => TeamReceipt, { description });

@Resolver(() => TeamReceipt)
export class TeamCommandsResolver {
  constructor(
    private readonly commands: DirectoryCommands,
    private readonly reads: DirectoryReads,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  @ResolveField(() => Team, APPLIED)
  async team(@Parent() { id, cursor }: TeamReceipt, @Who() caller: Caller) {
    if (id === undefined) return null;
    const views = await this.reads.views({ atLeast: cursor }, caller);
    const team = views.directory.teams.get(id);
    return team && views.team(team);
  }

  @Command()
  @Needs('admin')
  createTeam(@Args() args: CreateTeamArgs, @Context('actor') actor: Actor) {
    const { input } = args;
    return this.commands.send('createTeam', args, actor, async () => {
      await this.commands.checkImages(input);
      return { input: teamPatch(input) };
    });
  }

  @Command('Missions that have started keep the team as it was.')
  @Needs('admin', teamEdit)
  updateTeam(@Args() args: UpdateTeamArgs, @Context('actor') actor: Actor) {
    return this.commands.send('updateTeam', args, actor, async () => {
      await this.commands.checkImages(args.changes);
      return { team: args.team, changes: teamPatch(args.changes) };
    });
  }

  @Command('Its agents stay, and its open missions go on.')
  @Needs('admin')
  deleteTeam(@Args() args: TeamArgs, @Context('actor') actor: Actor) {
    return this.commands.send('deleteTeam', args, actor);
  }

  @Command('Stores a team file with its agents, whole or not at all.')
  @Needs('admin')
  importTeam(@Given() args: ImportArgs, @Context('actor') actor: Actor) {
    return this.commands.send('importTeam', args, actor, async () => ({
      file: await readTeamYaml(args.yaml, this.bus.blobs),
      onClash: args.onClash,
    }));
  }

  @Command()
  @Needs('admin', teamEdit)
  addMember(@Args() args: AddMemberArgs, @Context('actor') actor: Actor) {
    return this.commands.send('addMember', args, actor, () => ({
      team: args.team,
      member: memberPatch(args.member),
    }));
  }

  @Command()
  @Needs('admin', teamEdit)
  updateMember(@Args() args: UpdateMemberArgs, @Context('actor') actor: Actor) {
    const { team, agent, changes } = args;
    return this.commands.send('updateMember', args, actor, () => ({
      team,
      agent,
      changes: memberPatch(changes),
    }));
  }

  @Command(
    'Links to it are removed, and if it led, the first member takes over. The last member cannot leave.',
  )
  @Needs('admin', teamEdit)
  removeMember(@Args() args: MemberArgs, @Context('actor') actor: Actor) {
    return this.commands.send('removeMember', args, actor);
  }

  @Command("Another agent takes the member's role, links, lead and place. Its `overrides` are cleared.")
  @Needs('admin', teamEdit)
  swapMember(@Args() args: SwapMemberArgs, @Context('actor') actor: Actor) {
    return this.commands.send('swapMember', args, actor);
  }

  @Command('Changes the order of the members.')
  @Needs('admin', teamEdit)
  moveMember(@Args() args: MoveMemberArgs, @Context('actor') actor: Actor) {
    return this.commands.send('moveMember', args, actor);
  }

  @Command('Saves points on the map. One for someone who has left is passed over.')
  @Needs('admin', teamEdit)
  placeMembers(@Args() args: PlaceMembersArgs, @Context('actor') actor: Actor) {
    return this.commands.send('placeMembers', args, actor);
  }
}
