import { ArgsType, ID, ObjectType } from '@nestjs/graphql';
import type { ChangedFile as Changed } from '#domain';
import type { EntryKind } from '#read-models';
import { Actor } from '../schema/activity.js';
import { enumOf, Role } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';
import { HistoryArgs, pageOf } from '../schema/paging.js';
import { WatchArgs } from '../schema/queries.js';

const EntryKindEnum = enumOf<EntryKind>(
  'EntryKind',
  '`reply`: what a model wrote in plain text. `briefing`: what the engine told an agent. More kinds may come.',
)(
  'goal',
  'message',
  'reply',
  'thinking',
  'toolCall',
  'toolResult',
  'briefing',
  'error',
  'request',
  'answer',
  'plan',
  'task',
  'submission',
  'checks',
  'verdict',
  'result',
  'report',
  'notice',
);
const FileChange = enumOf<Changed['change']>('FileChange')('added', 'modified', 'deleted');

@ObjectType({ description: 'Something that was said or done in a mission. It never changes.' })
export class Entry {
  @Always(ID) id!: string;
  @Always(EntryKindEnum) kind!: string;
  @Always(Date) at!: Date;
  @Always(Actor) from!: Actor;
  @Maybe(String, 'One line on what happened, for people. Null where the text speaks for itself.')
  title?: string;
  @Maybe(Boolean, 'Whether it went well, where that applies.') ok?: boolean;
  @Maybe(ID, 'The thread that it happened in, or that a message went to.') thread?: string;
  @Maybe(ID, "That thread's agent, or else the member that it is about.") agent?: string;
  @Maybe(Role, "That thread's role.") role?: string;
  @Maybe(ID) task?: string;
  @Maybe(ID) review?: string;
  @Maybe(ID) request?: string;
  @Maybe(String) tool?: string;
  @Maybe(ID, 'The same on a `toolCall` and its `toolResult`.') call?: string;
}

export const EntryPage = pageOf(Entry);

const BY_AGENT = 'Only those by, to or about this member.';
const OF_KINDS = 'Only those of these kinds.';

@ArgsType()
export class FeedArgs extends HistoryArgs {
  @Maybe(ID, BY_AGENT) agent?: string;
  @Maybe([EntryKindEnum], OF_KINDS) kinds?: EntryKind[];
}

@ArgsType()
export class FollowFeedArgs extends WatchArgs {
  @Maybe(String, "An entry's cursor. From the start by default.") after?: string;
  @Maybe(ID, BY_AGENT) agent?: string;
  @Maybe([EntryKindEnum], OF_KINDS) kinds?: EntryKind[];
}

@ObjectType({ description: 'How the files differ between two snapshots.' })
export class Changes {
  @Always(ID) from!: string;
  @Always(ID, 'Its files are at `GET /missions/ID/files/PATH?snapshot=`.') to!: string;
}

@ObjectType()
export class ChangedFile {
  @Always(String) path!: string;
  @Always(FileChange, 'A renamed file is deleted and added.') change!: string;
}

export const ChangedFilePage = pageOf(ChangedFile);
