import { ArgsType, ID, Int, ObjectType } from '@nestjs/graphql';
import type * as domain from '#domain';
import type { Difference, ReplayDocument } from '#read-models';
import { Actor } from '../schema/activity.js';
import { Refusal } from '../schema/commands.js';
import { enumOf } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';
import { Long } from '../schema/scalars.js';

const ReplayKind = enumOf<ReplayDocument['kind']>('ReplayKind')('rebuild', 'check');
const ReplayState = enumOf<ReplayDocument['state']>(
  'ReplayState',
  'A rebuild ends as `switched`, and a check as `equal` or `different`.',
)('running', 'switched', 'equal', 'different', 'failed');
const ReplayPhase = enumOf<ReplayDocument['phase']>(
  'ReplayPhase',
  '`waiting`: no copy of the memory service has taken it up yet.',
)('waiting', 'projecting', 'indexing', 'comparing', 'done');
const DifferenceKind = enumOf<Difference['kind']>(
  'DifferenceKind',
  'How the live document differs from the rebuilt one.',
)('missing', 'extra', 'changed');
const Flaw = enumOf<domain.Flaw>(
  'Flaw',
  '`newer`: a later release wrote it. `damaged`: it is no commit, or does not fit what came before it.',
)('newer', 'damaged');
const ErasureReason = enumOf<domain.ErasureReason>('ErasureReason')('request', 'retention');

@ObjectType()
export class ReplayDifference {
  @Always(String, 'A read model, or `search` for an index.') collection!: string;
  @Always(ID) id!: string;
  @Always(DifferenceKind) kind!: string;
  @Always([String]) fields!: string[];
}

@ObjectType({ description: 'One run of the log into read models beside the live ones.' })
export class Replay {
  @Always(ID) id!: string;
  @Always(ReplayKind) kind!: string;
  @Always(ReplayState) state!: string;
  @Always(ReplayPhase) phase!: string;
  @Always(Actor) startedBy!: Actor;
  @Always(Date) startedAt!: Date;
  @Maybe(Date) endedAt?: Date;
  @Always(Long, 'Projected so far.') commits!: number;
  @Always(Long) totalCommits!: number;
  @Always(Long, 'In the commits that are projected.') events!: number;
  @Always(Long, 'Compared so far.') documents!: number;
  @Always(Int, 'Search indexes that were built again, over all copies.') indexes!: number;
  @Always(Long) differenceCount!: number;
  @Always([ReplayDifference], 'The first 100.') differences!: ReplayDifference[];
  @Maybe(String, 'Why it failed.') problem?: string;
}

@ObjectType()
export class ReplayReceipt {
  @Maybe(Refusal) refusal?: Refusal;
  @Maybe(Replay, 'Null after a refusal. If one of this kind was running, it is that one.') replay?: Replay;
}

@ArgsType()
export class ReplayArgs {
  @Always(String) idempotencyKey!: string;
}

@ObjectType({ description: 'A message of the log that cannot be used. Only what needs it waits.' })
export class ParkedCommit {
  @Always(Long, 'Its number in the JetStream stream.') sequence!: number;
  @Always(String, 'Such as `mission`, `schedule` or `directory`.') ownerKind!: string;
  @Always(ID) owner!: string;
  @Always(String) aggregateKind!: string;
  @Always(ID) aggregate!: string;
  @Always(Flaw) flaw!: string;
  @Always(String) reason!: string;
  @Always([String], 'Who is held up, such as `projection` or `engine`.') readers!: string[];
  @Always(Date) parkedAt!: Date;
  @Always(Date) triedAt!: Date;
}

@ObjectType({ description: 'All that is left of an erased mission.' })
export class Erasure {
  @Always(ID) mission!: string;
  @Always(ErasureReason) reason!: string;
  @Always(Actor) by!: Actor;
  @Always(Date) at!: Date;
  @Maybe(Date, "Null until the leader service has removed the workflow's history.") finishedAt?: Date;
}

@ArgsType()
export class EraseArgs extends ReplayArgs {
  @Always(ID) mission!: string;
}
