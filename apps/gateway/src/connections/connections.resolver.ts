import { Inject } from '@nestjs/common';
import { Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Logger, Models, ModelStore, SavedModels } from '#core';
import { Refusal, refuse } from '#domain';
import {
  connectionFrom,
  createModels,
  describeBadName,
  listProviders,
  parseModelName,
  providerNamed,
} from '#models';
import { LOGGER, MODEL_STORE, MODELS } from '#platform';
import { ASKS_SERVICES } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { ApiError, diskFull } from '../api-error.js';
import { Given } from '../resolvers/given.js';
import {
  DefaultModelArgs,
  ModelSettings,
  ModelSettingsReceipt,
  ModelTest,
  ProviderArgs,
  SaveProviderArgs,
  TestModelArgs,
} from './schema.js';
import { testModel } from './test-model.js';

function providerOf(model: string): string {
  if (model.length > 200) refuse('invalid', "A model's name may have 200 characters.");
  return parseModelName(model)?.providerName ?? refuse('invalid', describeBadName(model));
}

/** These changes only set a value, so they take no idempotency key. */
@Resolver()
export class ConnectionsResolver {
  constructor(
    @Inject(MODEL_STORE) private readonly store: ModelStore,
    @Inject(MODELS) private readonly models: Models,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  @Query(() => ModelSettings)
  @Needs('viewer', 'anyTeam')
  modelSettings(): ModelSettings {
    const saved = this.store.current();
    const defaultModel = this.models.defaultModel();
    return {
      defaultModel,
      defaultModelSource: defaultModel && (saved.defaultModel === undefined ? 'environment' : 'saved'),
      providers: listProviders(process.env, saved),
      storeProblem: this.store.problem(),
    };
  }

  @Mutation(() => ModelSettingsReceipt, {
    description: "Saves a provider's address and key, encrypted, for every service.",
  })
  @Needs('admin')
  saveProvider(@Given() { provider, connection }: SaveProviderArgs): Promise<ModelSettingsReceipt> {
    return this.change((saved) => ({
      ...saved,
      providers: { ...saved.providers, [provider]: connectionFrom(provider, connection, saved) },
    }));
  }

  @Mutation(() => ModelSettingsReceipt, {
    description: "Deletes a provider's saved address and key. The environment's apply again.",
  })
  @Needs('admin')
  removeProvider(@Given() { provider }: ProviderArgs): Promise<ModelSettingsReceipt> {
    return this.change((saved) => ({
      ...saved,
      providers: { ...saved.providers, [providerNamed(provider).providerName]: undefined },
    }));
  }

  @Mutation(() => ModelSettingsReceipt)
  @Needs('admin')
  setDefaultModel(@Given() { model }: DefaultModelArgs): Promise<ModelSettingsReceipt> {
    const defaultModel = model?.trim();
    return this.change((saved) => {
      if (defaultModel !== undefined) providerOf(defaultModel);
      return { ...saved, defaultModel };
    });
  }

  @Mutation(() => ModelTest, {
    description: 'Makes one small call, which the provider may charge for.',
    ...ASKS_SERVICES,
  })
  @Needs('admin')
  async testModel(@Given() { model: typed, connection }: TestModelArgs): Promise<ModelTest> {
    const model = typed.trim();
    try {
      const provider = providerOf(model);
      if (!connection) return await testModel(this.models, model);
      const draft = { providers: { [provider]: connectionFrom(provider, connection, this.store.current()) } };
      return await testModel(
        createModels(process.env, () => draft),
        model,
      );
    } catch (error) {
      if (error instanceof Refusal) return { refusal: { code: error.code, message: error.message } };
      throw error;
    }
  }

  private async change(edit: (saved: SavedModels) => SavedModels): Promise<ModelSettingsReceipt> {
    try {
      await this.store.change(edit);
      return { settings: this.modelSettings() };
    } catch (error) {
      if (error instanceof Refusal)
        return { refusal: { code: error.code, message: error.message }, settings: this.modelSettings() };
      this.logger.error({ err: error }, 'A change to the model settings was not confirmed');
      throw (
        diskFull(error) ??
        new ApiError('OUTCOME_UNKNOWN', 'The change could not be confirmed. Send it again.')
      );
    }
  }
}
