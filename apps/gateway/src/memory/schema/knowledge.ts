import { ArgsType, Float, ID, Int, IntersectionType, ObjectType } from '@nestjs/graphql';
import { MAX_PASSAGES, type SearchMode } from '#core';
import { KeyArgs } from '../../schema/commands.js';
import { enumOf } from '../../schema/enums.js';
import { Always, Maybe } from '../../schema/fields.js';
import { pageOf } from '../../schema/paging.js';
import { ListArgs } from '../../schema/queries.js';

export type FileStatus = 'reading' | 'embedding' | 'ready' | 'failed';

const Status = enumOf<FileStatus>('KnowledgeStatus', 'From `embedding` on, full text finds it.')(
  'reading',
  'embedding',
  'ready',
  'failed',
);
const Mode = enumOf<SearchMode>('SearchMode', '`both` is full text alone where no embedding model is set.')(
  'text',
  'embeddings',
  'both',
);

@ObjectType({ description: 'Added by `PUT /knowledge`.' })
export class KnowledgeFile {
  @Always(ID) id!: string;
  @Always(String) name!: string;
  @Always(Int) bytes!: number;
  @Always(Status) status!: FileStatus;
  @Always(Float, 'Of the present stage, from 0 to 1.') progress!: number;
  @Maybe(String, 'Why it could not be read.') problem?: string;
  @Maybe(String) format?: string;
  @Always(Int) passages!: number;
  @Always([String], 'What was left out, or why it is not embedded.') warnings!: string[];
  @Always(Date) addedAt!: Date;
}

export const KnowledgeFilePage = pageOf(KnowledgeFile);

@ObjectType({ description: 'Ranges are a first and a last number, counted from 1.' })
export class PassagePlace {
  @Maybe(Int) page?: number;
  @Maybe(Int) slide?: number;
  @Maybe(String) sheet?: string;
  @Maybe([Int]) rows?: number[];
  @Maybe([Int]) lines?: number[];
  @Maybe([String], 'The outermost first.') headings?: string[];
}

@ObjectType()
export class Passage {
  @Always(ID) file!: string;
  @Always(String, "The file's name.") name!: string;
  @Always(Int, "Its place among its file's passages, from 1.") number!: number;
  @Always(Int, 'How many its file has.') of!: number;
  @Always(PassagePlace) place!: PassagePlace;
  @Always(String, 'The place in words, such as `page 3`.') where!: string;
  @Always(String) text!: string;
}

@ObjectType()
export class Passages {
  @Always([Passage]) passages!: Passage[];
  @Always([String], 'Why the answer may be short of what the files hold.') notes!: string[];
}

@ArgsType()
export class OwnerArgs {
  @Maybe(ID, "A stored team's id or name. Give this or `mission`.") team?: string;
  @Maybe(ID) mission?: string;
}

@ArgsType()
export class KnowledgeArgs extends IntersectionType(OwnerArgs, ListArgs) {}

@ArgsType()
class PassagesArgs extends OwnerArgs {
  @Maybe(Int, `1 to ${MAX_PASSAGES}; 10 by default.`) limit?: number;
}

@ArgsType()
export class SearchArgs extends PassagesArgs {
  @Always(String) query!: string;
  @Maybe(ID, 'Only in the file with this id or name.') file?: string;
  @Maybe(Mode) mode?: SearchMode;
}

@ArgsType()
export class ReadArgs extends PassagesArgs {
  @Always(ID, 'Its id or name.') file!: string;
  @Maybe(Int, "The first passage's number.") from?: number;
}

@ArgsType()
export class RemoveFileArgs extends IntersectionType(OwnerArgs, KeyArgs) {
  @Always(ID, 'Its id or name.') file!: string;
}
