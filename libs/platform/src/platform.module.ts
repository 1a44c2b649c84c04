import { Inject, Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import {
  Aggregates,
  type Bus,
  type BusSettings,
  type Logger,
  maskingLog,
  type Telemetry,
  overriding,
  patientBus,
} from '#core';
import { Masker } from '#domain';
import { busSettings, type Settings } from './settings.js';
import { Operations } from './operations.js';

export const SETTINGS = Symbol('settings');
export const LOGGER = Symbol('logger');
export const BUS = Symbol('bus');
export const TELEMETRY = Symbol('telemetry');

export type ServiceName = 'gateway' | 'leader' | 'worker' | 'verifier' | 'memory';

export interface Service {
  name: ServiceName;
  settings: Settings;
  logger: Logger;
  operations: Operations;
  secrets: Masker;
  telemetry: Telemetry;
}

/** Gives every module of a service its `SETTINGS`, `LOGGER`, `BUS` and `Aggregates`. */
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  constructor(
    @Inject(BUS) private readonly bus: Bus,
    operations: Operations,
  ) {
    operations.needs('nats', () => bus.check());
  }

  static for(
    { name, settings, logger, operations, secrets, telemetry }: Service,
    connect: (settings: BusSettings, logger: Logger) => Promise<Bus>,
  ): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: LOGGER, useValue: logger },
      { provide: Operations, useValue: operations },
      { provide: Masker, useValue: secrets },
      { provide: TELEMETRY, useValue: telemetry },
      {
        provide: BUS,
        useFactory: async (): Promise<Bus> => {
          const connected = await connect(busSettings(settings), logger);
          // The gateway has a caller to tell, who should not be kept waiting.
          const bus = telemetry.bus(name === 'gateway' ? connected : patientBus(connected, logger));
          // Here, so that no writer can be given a log that does not mask.
          return overriding(bus, { log: maskingLog(telemetry.log(bus.log), secrets) });
        },
      },
      {
        provide: Aggregates,
        useFactory: (bus: Bus) => new Aggregates(bus.log),
        inject: [BUS],
      },
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }

  /** The last of Nest's hooks, so that all work has drained by now. */
  onApplicationShutdown(): Promise<void> {
    return this.bus.close();
  }
}
