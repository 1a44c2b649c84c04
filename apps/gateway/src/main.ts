import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { nestLogger, runService, BUS } from '#platform';
import { ReadModels } from '#read-models';
import { startTelemetry } from '#telemetry';
import { readAccessSettings } from './access/access-settings.js';
import { Authenticator } from './access/authenticate.js';
import { GatewayModule } from './gateway.module.js';
import { guardRoutes } from './http/guard-routes.js';
import { openRoutes } from './http/open-routes.js';
import { commitsBehind } from './reads/projection-lag.js';

await runService(
  'gateway',
  async (service) => {
    const { settings, logger } = service;
    const access = readAccessSettings(process.env);
    const app = await NestFactory.create<NestExpressApplication>(GatewayModule.for(service, access), {
      logger: nestLogger(logger),
      abortOnError: false,
      bodyParser: false,
    });
    app.disable('etag').set('trust proxy', access.MUSTERLOG_TRUSTED_PROXIES);
    app.use(guardRoutes(app.get(Authenticator), openRoutes(app)));
    service.telemetry.watchProjection(() => commitsBehind(app.get(ReadModels), app.get(BUS)));
    await app.listen(settings.MUSTERLOG_PORT, settings.MUSTERLOG_HOST);
    logger.info({ url: await app.getUrl() }, 'Listening');
    return app;
  },
  startTelemetry,
);
