import { ArgsType, ID, ObjectType } from '@nestjs/graphql';
import { KeyArgs } from '../schema/commands.js';
import { Always } from '../schema/fields.js';

@ObjectType()
export class Stage {
  @Always(ID) id!: string;
  @Always(String) title!: string;
  @Always(String, 'Where its tasks come from: `one`, `planned`, `cases`, `angles`, `replies` or `merge`.')
  tasks!: string;
  @Always(String) brief!: string;
  @Always([String]) criteria!: string[];
  @Always(Boolean) isolated!: boolean;
  @Always(Boolean) readOnly!: boolean;
  @Always(Boolean) independent!: boolean;
  @Always(Boolean) ifFindings!: boolean;
}

@ObjectType({ description: 'A way of working.' })
export class Protocol {
  @Always(ID) name!: string;
  @Always(String, 'The situations that it suits.') suits!: string;
  @Always(String) prompt!: string;
  @Always([Stage], 'What the engine enforces.') stages!: Stage[];
  @Always(Boolean) builtIn!: boolean;
  @Always(String, 'All of it, as `saveProtocol` takes it.') yaml!: string;
}

@ArgsType()
export class SaveProtocolArgs extends KeyArgs {
  @Always(String, 'YAML or JSON.') yaml!: string;
}

@ArgsType()
export class ProtocolArgs extends KeyArgs {
  @Always(ID) name!: string;
}
