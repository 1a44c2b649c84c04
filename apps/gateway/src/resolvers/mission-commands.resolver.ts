import { Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Actor } from '#domain';
import type { MissionDocument } from '#read-models';
import { Needs } from '../access/needs.js';
import { joining } from '../access/touches.js';
import { MissionCommands } from '../commands/mission-commands.js';
import { settingsOf } from '../commands/mission-request.js';
import { Lookups } from '../reads/lookups.js';
import {
  AbortArgs,
  AnswerArgs,
  CommandArgs,
  JoinArgs,
  KillArgs,
  LeadArgs,
  MissionReceipt,
  OverrideArgs,
  PromptArgs,
  RejectArgs,
  RequestArgs,
  SettingsArgs,
  SignalArgs,
  SpawnArgs,
  StartArgs,
  StopArgs,
} from '../schema/commands.js';
import { Mission } from '../schema/mission.js';
import { Given } from './given.js';

const Command = (description: string): MethodDecorator => Mutation(() => MissionReceipt, { description });

@Resolver(() => MissionReceipt)
export class MissionCommandsResolver {
  constructor(
    private readonly commands: MissionCommands,
    private readonly lookups: Lookups,
  ) {}

  @ResolveField(() => Mission, {
    nullable: true,
    description: 'With the command applied. An error here leaves the command accepted.',
  })
  async mission(@Parent() { id, cursor }: MissionReceipt): Promise<MissionDocument | null> {
    return id === undefined ? null : this.lookups.mission({ id, atLeast: cursor });
  }

  @Command('The same key always gives the same mission.')
  @Needs('operator', { start: 'input' })
  startMission(@Given() args: StartArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.start(args, actor);
  }

  @Command('Writes to an agent. /stop, /pause, /resume and /status are carried out with no model.')
  @Needs('operator', { mission: 'mission' })
  prompt(@Given() args: PromptArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.prompt(args, actor);
  }

  @Command('Changes the criteria, the budget or the limits.')
  @Needs('operator', { mission: 'mission' })
  changeSettings(@Given() args: SettingsArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send(
      { type: 'changeSettings', ...args, settings: settingsOf(args.settings) },
      actor,
    );
  }

  @Command('Starts a helper, or a consultant.')
  @Needs('operator', { mission: 'mission' })
  spawn(@Given() args: SpawnArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'spawn', ...args }, actor);
  }

  @Command("Ends a thread's current turn.")
  @Needs('operator', { mission: 'mission' })
  abort(@Given() args: AbortArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'abort', ...args }, actor);
  }

  @Command('Ends a thread, and all that it spawned.')
  @Needs('operator', { mission: 'mission' })
  kill(@Given() args: KillArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'kill', ...args }, actor);
  }

  @Command('Approves a plan or an action.')
  @Needs('operator', { mission: 'mission' })
  approve(@Given() args: RequestArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'approve', ...args }, actor);
  }

  @Command('A plan with a comment goes back to the Leader. A first plan without one stops the mission.')
  @Needs('operator', { mission: 'mission' })
  reject(@Given() args: RejectArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'reject', ...args }, actor);
  }

  @Command('Answers a question or an escalation.')
  @Needs('operator', { mission: 'mission' })
  answer(@Given() args: AnswerArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'answer', ...args }, actor);
  }

  @Command('Sets a verdict in place of the Verifiers. The result says so.')
  @Needs('operator', { mission: 'mission' })
  override(@Given() args: OverrideArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'override', ...args }, actor);
  }

  @Command('Hands over the lead of a paused mission.')
  @Needs('operator', { mission: 'mission' })
  changeLead(@Given() args: LeadArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'changeLead', ...args }, actor);
  }

  @Command("Adds an agent to this mission's team, or swaps one in. Tasks that have begun keep their members.")
  @Needs('operator', joining)
  joinMission(@Given() args: JoinArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.join(args, actor);
  }

  @Command('Tells the Leader of an outside event, and wakes a sleeping mission.')
  @Needs('operator', { mission: 'mission' })
  signal(@Given() args: SignalArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'signal', ...args }, actor);
  }

  @Command('Holds every thread at its next step.')
  @Needs('operator', { mission: 'mission', halts: true })
  pause(@Given() args: CommandArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'pause', ...args }, actor);
  }

  @Command('Ends a pause or a sleep, and tries again whatever waits for an outside cure.')
  @Needs('operator', { mission: 'mission' })
  resume(@Given() args: CommandArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'resume', ...args }, actor);
  }

  @Command('Stops the mission for good.')
  @Needs('operator', { mission: 'mission', halts: true })
  stop(@Given() args: StopArgs, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    return this.commands.send({ type: 'stop', ...args }, actor);
  }
}
