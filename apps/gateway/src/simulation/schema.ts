import { ArgsType, Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { Actor } from '../schema/activity.js';
import { CommandArgs } from '../schema/commands.js';
import { Always, Maybe } from '../schema/fields.js';
import { pageOf } from '../schema/paging.js';
import { Json } from '../schema/scalars.js';

const AS_TEXT = 'An object, or YAML or JSON text that holds one.';
const CHANGES =
  'A list of `{op, path, value}`. `op` is `set`, `remove`, `add`, `append` or `expect`, and `path` a JSON Pointer.';

@ObjectType()
export class ScheduledEvent {
  @Always(ID) id!: string;
  @Always(String) name!: string;
  @Maybe(String) data?: string;
  @Always(Json, CHANGES) changes!: unknown;
  @Always(Date) at!: Date;
}

@ObjectType()
export class SimulatedEnvironment {
  @Always(String) description!: string;
  @Always(Json) state!: unknown;
  @Maybe(Json, 'A JSON Schema that every state must fit.') schema?: unknown;
  @Always(Int, 'Rises with each change to the state.') revision!: number;
  @Always([ScheduledEvent], 'The soonest first. Agents do not see these.') scheduled!: ScheduledEvent[];
}

@ObjectType()
export class EnvironmentChange {
  @Always(String, "`edit`: a person's. `action`: an agent's. `event`.") kind!: string;
  @Always(Date) at!: Date;
  @Always(Actor) by!: Actor;
  @Always(String) title!: string;
  @Maybe(String) data?: string;
  @Always(Json, CHANGES) changes!: unknown;
  @Maybe(String, "Why an event's changes were not made.") problem?: string;
  @Always(Int, 'Of the state afterwards.') revision!: number;
}

export const EnvironmentChangePage = pageOf(EnvironmentChange);

@ObjectType()
export class Trait {
  @Always(String) name!: string;
  @Always(String) value!: string;
}

@ObjectType({ description: 'A made-up person.' })
export class Persona {
  @Always(ID) id!: string;
  @Always(String) segment!: string;
  @Always([Trait]) traits!: Trait[];
}

@ObjectType()
export class Segment {
  @Always(String) name!: string;
  @Always(String) description!: string;
  @Always(Float) weight!: number;
  @Always(Int, 'How many of the personas are in it.') count!: number;
}

@ObjectType()
export class SimulatedPopulation {
  @Always(String) description!: string;
  @Always(Int) size!: number;
  @Always(Int) seed!: number;
  @Always([Segment]) segments!: Segment[];
  @Always([Persona]) personas!: Persona[];
  @Always(Json, 'As `setPopulation` takes it.') definition!: unknown;
}

@ObjectType()
export class SegmentCount {
  @Always(String) segment!: string;
  @Always(Int) count!: number;
}

@ObjectType()
export class OptionCount {
  @Always(String) option!: string;
  @Always(Int) count!: number;
  @Always([SegmentCount]) segments!: SegmentCount[];
}

@ObjectType()
export class SimulatedAnswer {
  @Always(ID) persona!: string;
  @Always(String) text!: string;
  @Maybe(String, 'The option that it counts for.') option?: string;
}

@ObjectType()
export class SimulatedDistribution {
  @Always(String, 'The question.') text!: string;
  @Always([OptionCount], 'Empty for a question with free answers.') counts!: OptionCount[];
  @Always(Int, 'Personas that gave no answer that can be counted.') unanswered!: number;
  @Always([SimulatedAnswer]) answers!: SimulatedAnswer[];
}

@ObjectType({ description: 'A survey or an interview of the simulated population.' })
export class SimulatedPoll {
  @Always(ID) id!: string;
  @Always(String, '`survey` or `interview`.') kind!: string;
  @Always(String, 'Show this wherever you show the answers.') label!: string;
  @Always(ID, 'The thread that asked.') thread!: string;
  @Maybe(ID) task?: string;
  @Always(Date) askedAt!: Date;
  @Always(Int) asked!: number;
  @Always(Int) answered!: number;
  @Always(Boolean, 'The answers are there once it is not.') open!: boolean;
  @Always([SimulatedDistribution]) questions!: SimulatedDistribution[];
  @Always([Persona]) personas!: Persona[];
}

export const SimulatedPollPage = pageOf(SimulatedPoll);

@ArgsType()
export class EditEnvironmentArgs extends CommandArgs {
  @Maybe(String) description?: string;
  @Maybe(Json, AS_TEXT) state?: unknown;
  @Maybe(Json, `${AS_TEXT} An empty text removes it.`) schema?: unknown;
  @Maybe(Int, 'The revision that you saw. If the state has changed since, nothing is done.') basedOn?: number;
}

@ArgsType()
export class InjectEventArgs extends CommandArgs {
  @Always(String) name!: string;
  @Maybe(String, 'What agents are told.') data?: string;
  @Maybe(Json, CHANGES) changes?: unknown;
  @Maybe(String, 'Such as 2027-01-31T18:00:00Z. With neither this nor `afterSeconds`, it happens now.')
  at?: string;
  @Maybe(Float) afterSeconds?: number;
}

@ArgsType()
export class CancelEventArgs extends CommandArgs {
  @Always(ID) event!: string;
}

@ArgsType()
export class PopulationArgs {
  @Always(Json, AS_TEXT) population!: unknown;
}

@ArgsType()
export class SetPopulationArgs extends CommandArgs {
  @Always(Json, AS_TEXT) population!: unknown;
}
