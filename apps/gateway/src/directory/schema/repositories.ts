import { InputType, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from '../../schema/fields.js';
import { CHANGES, Entry } from './agents.js';

@ObjectType({ description: 'A folder that missions can start from. It is only ever read.' })
export class Repository extends Entry {
  @Always(String, "On the gateway's machine.") path!: string;
  @Maybe(String, 'This and the next two are used where `MissionInput` is silent.') setup?: string;
  @Always([String]) checks!: string[];
  @Always([String]) protect!: string[];
}

@InputType({ description: `A new one needs \`name\` and \`path\`. ${CHANGES}` })
export class RepositoryInput {
  @Maybe(String) name?: string;
  @Maybe(String, 'Absolute.') path?: string | null;
  @Maybe(String) setup?: string;
  @Maybe([String]) checks?: string[];
  @Maybe([String]) protect?: string[];
}
