import 'reflect-metadata';
import {
  Controller,
  type DynamicModule,
  type INestApplicationContext,
  type LoggerService,
  type Type,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { MessagePattern, Transport, type NatsOptions } from '@nestjs/microservices';
import { pino } from 'pino';
import type { Logger, Telemetry } from '#core';
import { maskerFor } from './configured-secrets.js';
import type { Service, ServiceName } from './platform.module.js';
import { busSettings, readSettings, type Settings } from './settings.js';
import { Operations } from './operations.js';

/** Nest's own transport, which delivers at most once: for requests and replies only. */
export function natsTransport(settings: Settings): NatsOptions {
  const options = {
    ...busSettings(settings).connection,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    queue: 'musterlog',
  };
  return { transport: Transport.NATS, options };
}

/** One copy of the service answers a request to this pattern with `{ uptimeSeconds }`. */
export const pingPattern = (name: ServiceName): string => `service.${name}.ping`;

function pingController(name: ServiceName): Type {
  @Controller()
  class PingController {
    @MessagePattern(pingPattern(name))
    ping(): { uptimeSeconds: number } {
      return { uptimeSeconds: Math.round(process.uptime()) };
    }
  }
  return PingController;
}

export function nestLogger(logger: Logger): LoggerService {
  return {
    log: () => undefined,
    warn: (message: unknown) => logger.warn({}, String(message)),
    error: (message: unknown, stack: unknown) => logger.error({ stack }, String(message)),
  };
}

/** Starts a service with no HTTP side. */
export async function startMicroservice(
  service: Service,
  module: DynamicModule,
): Promise<INestApplicationContext> {
  const controllers = [...(module.controllers ?? []), pingController(service.name)];
  const options = {
    ...natsTransport(service.settings),
    logger: nestLogger(service.logger),
    abortOnError: false,
  };
  const app = await NestFactory.createMicroservice({ ...module, controllers }, options);
  await app.listen();
  return app;
}

/** Runs a service as a process: tells its supervisor when it serves, and drains on SIGTERM or when that is gone. */
export async function runService(
  name: ServiceName,
  start: (service: Service) => Promise<INestApplicationContext>,
  observe: (service: Omit<Service, 'telemetry'>) => Promise<Telemetry>,
): Promise<void> {
  const secrets = maskerFor(process.env);
  let logFields = (): object => ({});
  const logger = pino({
    name,
    mixin: () => logFields(),
    hooks: { streamWrite: (line) => secrets.mask(line) },
  });
  try {
    const settings = readSettings(process.env);
    logger.level = settings.MUSTERLOG_LOG_LEVEL;
    const operations = new Operations();
    const { MUSTERLOG_OPERATIONS_PORT: port, MUSTERLOG_HOST: host } = settings;
    if (port !== undefined) await operations.listen(port, host);
    const service = { name, settings, logger, operations, secrets };
    const telemetry = await observe(service);
    logFields = () => telemetry.logFields();
    const app = await start({ ...service, telemetry });
    operations.phase = 'serving';
    let closing: Promise<unknown> | undefined;
    const close = (): void => {
      operations.phase = 'draining';
      closing ??= app
        .close()
        .catch((error: unknown) => logger.error({ err: error }, 'Could not drain'))
        .then(() => telemetry.close())
        .finally(() => process.exit(0));
    };
    for (const event of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(event, close);
    if (process.send && !process.connected) {
      close();
      return;
    }
    logger.info({}, 'Ready');
    process.send?.('ready');
  } catch (error) {
    logger.error({ err: error }, 'Could not start');
    process.exit(1);
  }
}
