import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { nestLogger, runService } from '#platform';
import { Authenticator } from './access/authenticate.js';
import { GatewayModule } from './gateway.module.js';
import { guardRoutes } from './http/guard-routes.js';
import { openRoutes } from './http/open-routes.js';

await runService('gateway', async (service) => {
  const { settings, logger } = service;
  const authenticator = new Authenticator(settings.MUSTERLOG_TOKEN);
  const app = await NestFactory.create<NestExpressApplication>(GatewayModule.for(service, authenticator), {
    logger: nestLogger(logger),
    abortOnError: false,
    bodyParser: false,
  });
  app.disable('etag').use(guardRoutes(authenticator, openRoutes(app)));
  await app.listen(settings.MUSTERLOG_PORT, settings.MUSTERLOG_HOST);
  logger.info({ url: await app.getUrl() }, 'Listening');
  return app;
});
