import { ArgsType, Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { CommandArgs } from '../schema/commands.js';
import { Always, Maybe } from '../schema/fields.js';
import { Long } from '../schema/scalars.js';

@ArgsType()
export class ForkArgs extends CommandArgs {
  @Always(Int, "The last of the mission's commits to take, counted from 1.") position!: number;
  @Maybe(String, 'Another model, as provider/ID.') model?: string;
  @Maybe([ID], 'The members who get `model`. All, if left out.') agents?: string[];
  @Maybe(String, 'A message to the Leader.') instruction?: string;
  @Maybe(Float, "Caps what the fork itself spends. The original's cap if left out.") budgetUsd?: number;
  @Maybe(Long) budgetTokens?: number;
  @Maybe(Boolean, 'It goes on at once. Otherwise it starts paused.') resume?: boolean;
}

@ObjectType({ description: 'How a mission came to be in this stack, where it did not begin here.' })
export class Origin {
  @Always(String, '`fork`, `import` or `restore`.') kind!: string;
  @Maybe(ID, "A fork's original. It may have been erased since.") mission?: string;
  @Maybe(Int, 'The last position that a fork shares with its original.') position?: number;
  @Maybe(String, 'The public key that signed an import.') signer?: string;
}
