import { Context, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import {
  parseInput,
  personasOf,
  populationSchema,
  Refusal,
  SIMULATED_NOTE,
  type Actor,
  type Population,
} from '#domain';
import type { MissionDocument } from '#read-models';
import { ASKS_SERVICES, READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';
import { MissionCommands } from '../commands/mission-commands.js';
import { populationIn, stateIn } from '../commands/mission-request.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { MissionReceipt } from '../schema/commands.js';
import { Mission } from '../schema/mission.js';
import { PageArgs } from '../schema/paging.js';
import {
  CancelEventArgs,
  EditEnvironmentArgs,
  EnvironmentChangePage,
  InjectEventArgs,
  PopulationArgs,
  SetPopulationArgs,
  SimulatedEnvironment,
  SimulatedPollPage,
  SimulatedPopulation,
} from './schema.js';

const parsed = (json: string | null): unknown => json && JSON.parse(json);

function populationView(definition: Population): SimulatedPopulation {
  const personas = personasOf(definition);
  const segments = definition.segments.map((segment) => ({
    ...segment,
    count: personas.filter((one) => one.segment === segment.name).length,
  }));
  return { ...definition, segments, personas, definition };
}

@Resolver(() => Mission)
export class SimulationResolver {
  constructor(
    private readonly commands: MissionCommands,
    private readonly pages: Pages,
  ) {}

  @ResolveField(() => SimulatedEnvironment, { nullable: true })
  environment(@Parent() { environment }: MissionDocument): SimulatedEnvironment | null {
    if (!environment) return null;
    const scheduled = environment.scheduled.map((event) => ({ ...event, changes: parsed(event.changes) }));
    return {
      ...environment,
      state: parsed(environment.state),
      schema: parsed(environment.schema),
      scheduled,
    };
  }

  @ResolveField(() => EnvironmentChangePage, { description: 'Newest first.' })
  async environmentChanges(@Parent() { id }: MissionDocument, @Given() args: PageArgs) {
    const page = await this.pages.of('worldChanges', { mission: id }, { ...args, newestFirst: true });
    return { ...page, nodes: page.nodes.map((change) => ({ ...change, changes: parsed(change.changes) })) };
  }

  @ResolveField(() => SimulatedPopulation, { nullable: true, ...READS })
  population(@Parent() { population }: MissionDocument): SimulatedPopulation | null {
    return population === null ? null : populationView(parsed(population) as Population);
  }

  @ResolveField(() => SimulatedPollPage, { description: 'Newest first.' })
  async simulatedPolls(@Parent() { id }: MissionDocument, @Given() args: PageArgs) {
    const page = await this.pages.of('polls', { mission: id }, { ...args, newestFirst: true });
    return { ...page, nodes: page.nodes.map((poll) => ({ ...poll, label: SIMULATED_NOTE })) };
  }

  @Query(() => SimulatedPopulation, {
    description: 'The personas that a definition gives. Nothing is stored.',
    ...ASKS_SERVICES,
  })
  @Needs('viewer', 'anyTeam')
  samplePopulation(@Given() { population }: PopulationArgs): SimulatedPopulation {
    try {
      return populationView(parseInput(populationSchema, populationIn(population)));
    } catch (error) {
      throw error instanceof Refusal ? new ApiError('BAD_USER_INPUT', error.message) : error;
    }
  }

  @Mutation(() => MissionReceipt, {
    description: 'Makes or changes the simulated environment. It wakes nobody.',
  })
  @Needs('operator', { mission: 'mission' })
  editEnvironment(@Given() args: EditEnvironmentArgs, @Context('actor') actor: Actor) {
    return this.commands.send({ type: 'editWorld', ...args }, actor, (command) => ({
      ...command,
      state: stateIn(args.state),
      schema: args.schema === '' ? null : stateIn(args.schema),
    }));
  }

  @Mutation(() => MissionReceipt, {
    description: 'When it happens, its changes are made, and it wakes the mission.',
  })
  @Needs('operator', { mission: 'mission' })
  injectEvent(
    @Given() { mission, idempotencyKey, ...event }: InjectEventArgs,
    @Context('actor') actor: Actor,
  ) {
    return this.commands.send({ type: 'injectEvent', mission, idempotencyKey, event }, actor);
  }

  @Mutation(() => MissionReceipt)
  @Needs('operator', { mission: 'mission' })
  cancelEvent(@Given() args: CancelEventArgs, @Context('actor') actor: Actor) {
    return this.commands.send({ type: 'cancelEvent', ...args }, actor);
  }

  @Mutation(() => MissionReceipt, { description: 'Earlier surveys keep their personas.' })
  @Needs('operator', { mission: 'mission' })
  setPopulation(@Given() args: SetPopulationArgs, @Context('actor') actor: Actor) {
    return this.commands.send({ type: 'setPopulation', ...args }, actor, (command) => ({
      ...command,
      population: populationIn(args.population),
    }));
  }
}
