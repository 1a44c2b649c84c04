import { Inject, Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import type { BusSettings, Logger, Models, ModelStore, SavedModels, Telemetry } from '#core';
import { Masker } from '#domain';
import { LOGGER, SETTINGS, TELEMETRY } from './platform.module.js';
import { busSettings, type Settings } from './settings.js';

export const MODELS = Symbol('models');
export const MODEL_STORE = Symbol('model store');

/** Gives every module of a service its `MODELS`, which follow what people save in the `MODEL_STORE`. */
@Module({})
export class ModelsModule implements OnApplicationShutdown {
  constructor(@Inject(MODEL_STORE) private readonly store: ModelStore) {}

  static for(
    connect: (settings: BusSettings, secret: string | undefined, logger: Logger) => Promise<ModelStore>,
    create: (env: NodeJS.ProcessEnv, saved: () => SavedModels) => Models,
  ): DynamicModule {
    const providers = [
      {
        provide: MODEL_STORE,
        useFactory: (settings: Settings, logger: Logger) =>
          connect(busSettings(settings), settings.MUSTERLOG_SECRET, logger),
        inject: [SETTINGS, LOGGER],
      },
      {
        provide: MODELS,
        useFactory(store: ModelStore, secrets: Masker, telemetry: Telemetry) {
          const learn = () =>
            secrets.add(...Object.values(store.current().providers).map((saved) => saved?.apiKey));
          learn();
          store.onChange(learn);
          return telemetry.models(create(process.env, () => store.current()));
        },
        inject: [MODEL_STORE, Masker, TELEMETRY],
      },
    ];
    return { module: ModelsModule, global: true, providers, exports: providers };
  }

  onApplicationShutdown(): Promise<void> {
    return this.store.close();
  }
}
