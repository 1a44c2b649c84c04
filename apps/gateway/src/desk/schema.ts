import { ArgsType, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Entry } from '#domain';
import { Actor } from '../schema/activity.js';
import { KeyArgs, Receipt } from '../schema/commands.js';
import { enumOf } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';
import { Long } from '../schema/scalars.js';

const EntryKind = enumOf<Entry['kind']>(
  'ConversationEntryKind',
  "`said` is a person's, `reply` is the lead's, and the rest are the engine's.",
)('said', 'reply', 'notice', 'started', 'progress', 'stuck', 'decision', 'result');

@ObjectType()
export class EntryChoice {
  @Always(ID) id!: string;
  @Always(String) label!: string;
}

@ObjectType()
export class EntryFile {
  @Always(String) name!: string;
  @Maybe(String, 'Why it was not kept.') problem?: string;
}

@ObjectType({ description: "A result's files, for `GET /missions/ID/files/PATH?snapshot=`." })
export class EntryOutput {
  @Always(ID) snapshot!: string;
  @Always([String]) paths!: string[];
  @Always(Int, 'How many more there are.') more!: number;
}

@ObjectType()
export class ConversationEntry {
  @Always(Int, 'Counts from 1.') number!: number;
  @Always(Int, "The conversation's version when it last changed.") revision!: number;
  @Always(EntryKind) kind!: string;
  @Always(Date) at!: Date;
  @Always(String, 'Markdown, which a model or a person may have written.') text!: string;
  @Maybe(Actor, 'Who said it.') from?: Actor;
  @Maybe(String, 'What they call themselves in their chat.') name?: string;
  @Maybe(Int) replyTo?: number;
  @Always([EntryFile]) files!: EntryFile[];
  @Maybe(ID) mission?: string;
  @Maybe(ID) request?: string;
  @Always([EntryChoice], 'Empty once it is settled.') choices!: EntryChoice[];
  @Maybe(String, 'Why its choices are no longer open.') settled?: string;
  @Maybe(EntryOutput) output?: EntryOutput;
}

@ObjectType()
export class ChatPlace {
  @Always(String) channel!: string;
  @Always(ID) chat!: string;
  @Maybe(ID) thread?: string;
}

@ObjectType({
  description: "A lasting conversation with a team's lead. It is read from the log, so it is never behind.",
})
export class Conversation {
  @Always(ID) id!: string;
  @Always(Int) version!: number;
  @Always(ID) team!: string;
  @Always(String, 'The start of its first message.') title!: string;
  @Maybe(ChatPlace, 'Where it also goes on in a chat service.') place?: ChatPlace;
  @Always(Actor) openedBy!: Actor;
  @Always(Date) openedAt!: Date;
  @Always(Date, 'When its last entry was made.') updatedAt!: Date;
  @Always(Boolean, 'A message is still to be dealt with.') busy!: boolean;
  @Always(Int, 'How many entries wait for a choice.') openChoices!: number;
  @Always([ID], 'Mission 1 first.') missions!: string[];
  @Always(Long, 'Used by the lead here. Missions have their own budgets.') tokens!: number;
  @Maybe(Float, 'Null once a model with no known price has answered.') usd?: number;
}

@ObjectType()
export class ConversationUpdate {
  @Always(Int, 'Give it as `after` to go on from here.') version!: number;
  @Always(Boolean) busy!: boolean;
  @Always([ConversationEntry], 'Those that are new or have changed.') entries!: ConversationEntry[];
}

@ObjectType()
export class ConversationReceipt extends Receipt {}

@ArgsType()
export class ConversationArgs {
  @Always(ID) conversation!: string;
}

@ArgsType()
export class ConversationsArgs {
  @Maybe(ID, "A team's id.") team?: string;
  @Maybe(Int, '1 to 1000; 50 by default.') first?: number;
  @Maybe(ID, 'The last conversation of the page before.') after?: string;
}

@ArgsType()
export class EntriesArgs {
  @Maybe(Int, '1 to 1000; 50 by default.') last?: number;
  @Maybe(Int, "An entry's number.") before?: number;
}

@ArgsType()
export class UpdatesArgs extends ConversationArgs {
  @Maybe(Int, 'A version of the conversation. From its start if left out.') after?: number;
}

@ArgsType()
export class OpenConversationArgs extends KeyArgs {
  @Maybe(String, "A stored team's id or name; `default` if left out.") team?: string;
}

@InputType()
export class AttachmentInput {
  @Always(String) name!: string;
  @Always(ID, 'From `PUT /conversations/ID/files?name=NAME`.') blob!: string;
}

@ArgsType()
export class SayArgs extends KeyArgs {
  @Always(ID) conversation!: string;
  @Maybe(String) text?: string;
  @Maybe([AttachmentInput]) files?: AttachmentInput[];
  @Maybe(Int, 'The entry that it answers. Typed words answer a question, or revise a plan.') replyTo?: number;
  @Maybe(ID, 'One of the choices of that entry, in place of a text.') choice?: string;
}
