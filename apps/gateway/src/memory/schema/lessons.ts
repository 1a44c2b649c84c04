import { ArgsType, ID, Int, ObjectType } from '@nestjs/graphql';
import type * as domain from '#domain';
import { Actor } from '../../schema/activity.js';
import { KeyArgs, Receipt } from '../../schema/commands.js';
import { enumOf } from '../../schema/enums.js';
import { Always, Maybe } from '../../schema/fields.js';
import { pageOf } from '../../schema/paging.js';
import { ListArgs } from '../../schema/queries.js';

const ScopeKind = enumOf<domain.LessonScope['kind']>('LessonScopeKind')('agent', 'team', 'user');
const Status = enumOf<domain.LessonStatus>(
  'LessonStatus',
  '`provisional`: its work is going on. `unconfirmed`: its work passed, but had read outside text, so it waits for a person. `lapsed`: its work never passed.',
)('provisional', 'lasting', 'unconfirmed', 'lapsed', 'withdrawn');
const SourceKind = enumOf<domain.LessonSource['kind']>(
  'LessonSourceKind',
  "`preference`: a person's own words in a mission. `rejection`: made by the engine from a rejection that was fixed.",
)('person', 'preference', 'agent', 'rejection');

@ObjectType()
export class LessonScope {
  @Always(ScopeKind) kind!: string;
  @Always(ID, 'For a team that was given as a file, `file:` and its name.') id!: string;
}

@ObjectType({ description: 'The piece of work that a lesson or a proposed skill came from.' })
export class Work {
  @Always(ID) mission!: string;
  @Maybe(ID, "Null for the Leader's work.") task?: string;
  @Always(ID) thread!: string;
  @Always(ID) agent!: string;
  @Maybe(Boolean, 'Text from outside may have had a hand in it.') exposed?: boolean;
}

@ObjectType()
export class LessonSource {
  @Always(SourceKind) kind!: string;
  @Always(Actor) by!: Actor;
  @Always(Date) at!: Date;
  @Maybe(Work) work?: Work;
  @Maybe(String, '`verified` or `lapsed`, once its work has ended.') outcome?: string;
}

@ObjectType()
export class Lesson {
  @Always(ID) id!: string;
  @Always(LessonScope) scope!: LessonScope;
  @Always(String) text!: string;
  @Always(Status) status!: string;
  @Always(Int, 'Rises with each edit.') revision!: number;
  @Always([LessonSource], 'The first, and the latest near-duplicates that were merged into it.')
  sources!: LessonSource[];
  @Always(Date) createdAt!: Date;
  @Always(Date) updatedAt!: Date;
}

export const LessonPage = pageOf(Lesson);

@ObjectType()
export class MemoryReceipt extends Receipt {}

@ArgsType()
export class LessonsArgs extends ListArgs {
  @Maybe(ScopeKind) scope?: domain.LessonScope['kind'];
  @Maybe(ID, "The agent's or the team's id.") owner?: string;
  @Maybe([Status]) status?: domain.LessonStatus[];
  @Maybe(ID, 'Only those that came from this mission.') mission?: string;
}

@ArgsType()
export class AddLessonArgs extends KeyArgs {
  @Always(ScopeKind) scope!: domain.LessonScope['kind'];
  @Maybe(ID, "A stored agent's id, or a team's id or name. Not for `user`.") owner?: string;
  @Always(String) text!: string;
}

@ArgsType()
export class LessonArgs extends KeyArgs {
  @Always(ID) lesson!: string;
}

@ArgsType()
export class EditLessonArgs extends LessonArgs {
  @Always(String) text!: string;
}
