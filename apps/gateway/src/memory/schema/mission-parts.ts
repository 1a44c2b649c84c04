import { ArgsType, ID, Int, ObjectType } from '@nestjs/graphql';
import { Actor } from '../../schema/activity.js';
import { CommandArgs } from '../../schema/commands.js';
import { Always, Maybe } from '../../schema/fields.js';
import { pageOf } from '../../schema/paging.js';

@ObjectType({ description: "A note on a mission's whiteboard." })
export class Note {
  @Always(ID) name!: string;
  @Always(String) summary!: string;
  @Always(String) text!: string;
  @Always(Int, 'Name it as `basedOn` to replace or erase the note.') version!: number;
  @Always(Date) updatedAt!: Date;
  @Always(Actor) updatedBy!: Actor;
}

export const NotePage = pageOf(Note);

@ArgsType()
export class NoteArgs extends CommandArgs {
  @Always(ID) name!: string;
  @Maybe(Int, 'The version that was read. If the note has changed since, the command is refused.')
  basedOn?: number;
}

@ArgsType()
export class WriteNoteArgs extends NoteArgs {
  @Always(String) text!: string;
  @Maybe(String) summary?: string;
  @Maybe(Boolean, 'Adds to the note, and needs no `basedOn`.') append?: boolean;
}

@ObjectType()
export class SourceWarning {
  @Always(String, '`dead`, `stale`, `contradicted`, `notPrimary`, `blocked` or `unreadable`.') kind!: string;
  @Always(String) text!: string;
}

@ObjectType({
  description: 'A page that an agent fetched, or tried to. `GET /missions/ID/sources/SOURCE` gives its text.',
})
export class Source {
  @Maybe(ID, 'Null where the fetch failed.') id?: string;
  @Always(String, 'After redirects.') url!: string;
  @Maybe(String) title?: string;
  @Always(Date) fetchedAt!: Date;
  @Always(ID) fetchedBy!: string;
  @Maybe(Date, 'As the page states it.') publishedAt?: Date;
  @Maybe(String, 'SHA-256 of its bytes.') hash?: string;
  @Always(Boolean, 'It can carry a conclusion.') primary!: boolean;
  @Always([SourceWarning]) warnings!: SourceWarning[];
}

export const SourcePage = pageOf(Source);
