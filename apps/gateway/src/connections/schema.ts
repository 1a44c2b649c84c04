import { ArgsType, Float, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { ModelFailureKind } from '#domain';
import type { SettingSource } from '#models';
import { Refusal } from '../schema/commands.js';
import { enumOf } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';

const Source = enumOf<SettingSource>('SettingSource', 'What is `saved` wins over the `environment`.')(
  'saved',
  'environment',
);

@ObjectType()
export class ModelProvider {
  @Always(String, 'What comes before the slash in the name of a model.') name!: string;
  @Always(String) title!: string;
  @Maybe(Source, 'Where its key and address come from. Null if neither is set.') source?: string;
  @Maybe(String) baseUrl?: string;
  @Always(Boolean, 'No field gives the key itself.') hasKey!: boolean;
  @Always(Boolean) needsKey!: boolean;
  @Maybe(String, 'What is wrong with its settings, with the cure. No call is made to find out.')
  problem?: string;
  @Always([String]) suggestedModels!: string[];
}

@ObjectType()
export class ModelSettings {
  @Maybe(String, 'For agents that name no model. A mission keeps the one that it started with.')
  defaultModel?: string;
  @Maybe(Source) defaultModelSource?: string;
  @Always([ModelProvider]) providers!: ModelProvider[];
  @Maybe(String, 'Why saved settings cannot be read or written, with the cure.') storeProblem?: string;
}

@ObjectType()
export class ModelSettingsReceipt {
  @Maybe(Refusal, 'Null if the change is durable.') refusal?: Refusal;
  @Always(ModelSettings) settings!: ModelSettings;
}

@ObjectType()
export class ModelFailure {
  @Always(String, 'Such as `configuration`, `quota`, `rateLimit` or `unavailable`.') kind!: ModelFailureKind;
  @Always(String, "The cause and its cure, with the server's own words.") message!: string;
}

@ObjectType()
export class ModelTest {
  @Maybe(Refusal, 'No call was made.') refusal?: Refusal;
  @Maybe(ModelFailure, 'The call failed.') failure?: ModelFailure;
  @Maybe(Int, 'How long the answer took. Null if there was none.') milliseconds?: number;
  @Maybe(Float, 'What the answer cost. Null also where the model has no known price.') usd?: number;
}

@InputType()
export class ConnectionInput {
  @Maybe(String, "The saved one, or else the provider's usual one, if left out.") baseUrl?: string;
  @Maybe(String, 'If left out, the saved key stays, as long as the address does. Empty for no key.')
  apiKey?: string;
}

@ArgsType()
export class ProviderArgs {
  @Always(String) provider!: string;
}

@ArgsType()
export class SaveProviderArgs extends ProviderArgs {
  @Always(ConnectionInput) connection!: ConnectionInput;
}

@ArgsType()
export class DefaultModelArgs {
  @Maybe(String, 'As PROVIDER/ID. Leave it out to go back to MUSTERLOG_MODEL.') model?: string;
}

@ArgsType()
export class TestModelArgs {
  @Always(String, 'As PROVIDER/ID.') model!: string;
  @Maybe(ConnectionInput, "Tried in place of the provider's settings, and not saved.")
  connection?: ConnectionInput;
}
