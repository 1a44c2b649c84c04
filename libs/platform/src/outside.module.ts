import { Inject, Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import type { Logger, OutsideTools, Web } from '#core';
import { LOGGER } from './platform.module.js';

export const OUTSIDE = Symbol('outside');

export interface Outside {
  web: Web;
  outsideTools: OutsideTools;
}

/** Gives every module of a service the `OUTSIDE`: the web, and the MCP servers. */
@Module({})
export class OutsideModule implements OnApplicationShutdown {
  constructor(@Inject(OUTSIDE) private readonly outside: Outside) {}

  static for(
    createWeb: (env: NodeJS.ProcessEnv) => Web,
    createTools: (env: NodeJS.ProcessEnv, logger: Logger) => OutsideTools,
  ): DynamicModule {
    const useFactory = (logger: Logger): Outside => ({
      web: createWeb(process.env),
      outsideTools: createTools(process.env, logger),
    });
    const providers = [{ provide: OUTSIDE, useFactory, inject: [LOGGER] }];
    return { module: OutsideModule, global: true, providers, exports: providers };
  }

  onApplicationShutdown(): Promise<void> {
    return this.outside.outsideTools.close();
  }
}
