import { ID, Int, ObjectType } from '@nestjs/graphql';
import { Activity, ActorKind, DeltaKind, MessageKindEnum, ReportKind, Role, ThreadStatus } from './enums.js';
import { Always, Maybe } from './fields.js';
import { pageOf } from './paging.js';
import { Json } from './scalars.js';
import { Usage } from './usage.js';

@ObjectType({ description: 'Who issued a command.' })
export class Actor {
  @Always(ActorKind) kind!: string;
  @Always(ID) id!: string;
  @Maybe(String) channel?: string;
  @Maybe(ID, 'The thread that an agent spoke from.') thread?: string;
  @Maybe(ID) onBehalfOf?: string;
}

@ObjectType()
export class Message {
  @Always(ID) id!: string;
  @Always(MessageKindEnum) kind!: string;
  @Always(Date) at!: Date;
  @Always(Actor) from!: Actor;
  @Always(String, 'The address as the sender wrote it, or `user`.') to!: string;
  @Maybe(ID, "The recipient's thread.") thread?: string;
  @Always(String) text!: string;
  @Maybe(ReportKind) report?: string;
  @Always(Boolean, 'Its recipient was closed before reading it.') bounced!: boolean;
}

export const MessagePage = pageOf(Message);

@ObjectType({ isAbstract: true })
abstract class ThreadIdentity {
  @Always(ID) id!: string;
  @Always(Role) role!: string;
  @Always(ID) agent!: string;
  @Maybe(ID) task?: string;
  @Maybe(ID, 'The thread that spawned it.') parent?: string;
  @Maybe(ID, 'The member of the simulated population that it plays.') persona?: string;
}

@ObjectType({ description: "One agent's conversation in one mission." })
export class Thread extends ThreadIdentity {
  @Always(Int, 'The cycle in which it opened.') cycle!: number;
  @Maybe(ID) review?: string;
  @Always(String) model!: string;

  @Always(ThreadStatus) status!: string;
  @Always([ID], 'The lessons that it was given.') lessons!: string[];
  @Always(Date) openedAt!: Date;
  @Always(Usage) usage!: Usage;
}

export const ThreadPage = pageOf(Thread);

@ObjectType()
export class LiveThread extends ThreadIdentity {
  @Always(Activity) activity!: string;
  @Maybe(String, 'The tool that it runs, or what it waits for.') detail?: string;
  @Always(Int) steps!: number;
  @Maybe(String, 'The last thing that it said or did.') latest?: string;
}

@ObjectType()
export class AggregateRef {
  @Always(String, '`mission`, `thread`, `whiteboard`, `knowledge` or `sources`.') kind!: string;
  @Always(ID) id!: string;
}

@ObjectType({ description: 'The commit that prompted another.' })
export class Cause {
  @Always(AggregateRef) aggregate!: AggregateRef;
  @Always(Int) version!: number;
  @Maybe(Int, 'Null where it is not a commit of this mission.') position?: number;
  @Maybe([String], 'The types of its events. Null in the same case.') types?: string[];
}

@ObjectType()
export class Event {
  @Always(String, 'Give it as `after` to go on with the next event.') cursor!: string;
  @Always(Int, "Its commit's number among all of the mission's, from 1. An export keeps it.")
  position!: number;
  @Always(String) type!: string;
  @Always(Date) at!: Date;
  @Always(AggregateRef) aggregate!: AggregateRef;
  @Always(Int, "Its commit's number in the aggregate, from 1.") version!: number;
  @Always(Int, 'Its place in that commit, from 0.') index!: number;
  @Always(Actor) actor!: Actor;
  @Maybe(Cause) cause?: Cause;
  @Maybe(ID, 'The task that it is about.') task?: string;
  @Always(Json, 'Its fields other than `type`, as the log holds them.') data!: unknown;
  @Always(Boolean, 'Its commit passes 8 MiB, so long values in `data` may be cut.') truncated!: boolean;
}

export const EventPage = pageOf(Event);

@ObjectType({ description: 'A piece of a reply that a model is writing.' })
export class Delta {
  @Always(ID) thread!: string;
  @Always(DeltaKind) kind!: string;
  @Always(String) text!: string;
  @Always(Boolean, 'Pieces before this one were dropped, because the subscriber was slow.') gap!: boolean;
}
