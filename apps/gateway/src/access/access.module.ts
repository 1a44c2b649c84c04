import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import type { Bus, Logger, Telemetry } from '#core';
import { BUS, LOGGER, TELEMETRY } from '#platform';
import type { AccessSettings } from './access-settings.js';
import { AccessGuard } from './access.guard.js';
import { Authenticator } from './authenticate.js';
import { KeyStore } from './key-store.js';
import { RateLimits } from './rate-limits.js';

/** Gives every module the `Authenticator` and the `KeyStore`, and puts the guard before all that they serve. */
@Module({ providers: [{ provide: APP_GUARD, useClass: AccessGuard }] })
export class AccessModule {
  static for(settings: AccessSettings): DynamicModule {
    const providers = [
      { provide: KeyStore, useFactory: ({ log }: Bus) => new KeyStore(log), inject: [BUS] },
      {
        provide: Authenticator,
        async useFactory(keys: KeyStore, logger: Logger, telemetry: Telemetry) {
          const issuer = settings.MUSTERLOG_OIDC_ISSUER;
          const oidc =
            issuer === undefined ? undefined : new (await import('./oidc.js')).Oidc(issuer, settings, logger);
          return new Authenticator(settings.MUSTERLOG_TOKEN, keys, new RateLimits(settings, telemetry), oidc);
        },
        inject: [KeyStore, LOGGER, TELEMETRY],
      },
    ];
    return { module: AccessModule, global: true, providers, exports: providers };
  }
}
