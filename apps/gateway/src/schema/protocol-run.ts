import { ID, Int, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from './fields.js';

@ObjectType()
export class StageProgress {
  @Always(ID) id!: string;
  @Always(String) title!: string;
  @Always(String, '`waiting`, `running`, `done` or `skipped`.') state!: string;
  @Always(Int, 'Its rounds or levels so far.') rounds!: number;
  @Always(Int) tasks!: number;
  @Always(Int) done!: number;
  @Maybe(String, 'Why it was skipped, or why its rounds ended.') note?: string;
}

@ObjectType({ description: 'The protocol that the Leader chose, with the reasons that it gave.' })
export class ProtocolRun {
  @Always(ID) name!: string;
  @Maybe(String, 'Why it split the work in this way.') why?: string;
  @Maybe(String, 'How the result will be verified.') verification?: string;
  @Maybe(String, 'When the work will stop.') stop?: string;
  @Always([StageProgress]) stages!: StageProgress[];
}
