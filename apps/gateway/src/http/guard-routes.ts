import express, { Router } from 'express';
import helmet from 'helmet';
import { isCrossOrigin, type Authenticator } from '../access/authenticate.js';
import { MAX_REQUEST_BYTES } from '../access/limits.js';
import { ApiError } from '../api-error.js';
import { serveConsole } from '../console/serve-console.js';

/** Stands before every route, so that a new one is closed by default, and no stranger's body is read. */
export function guardRoutes(authenticator: Authenticator): Router {
  return Router()
    .use(helmet())
    .get('/healthz', (_request, response) => response.json({ status: 'ok' }))
    .use(serveConsole())
    .use(({ headers }, response, next) => {
      if (isCrossOrigin(headers))
        throw new ApiError('FORBIDDEN', 'Requests from other origins are not served.');
      authenticator.actorOf(headers);
      response.set('Cache-Control', 'no-store');
      next();
    })
    .use('/graphql', express.json({ limit: MAX_REQUEST_BYTES }));
}
