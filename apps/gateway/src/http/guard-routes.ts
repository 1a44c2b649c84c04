import express, { Router } from 'express';
import helmet from 'helmet';
import { isCrossOrigin, type Authenticator } from '../access/authenticate.js';
import { MAX_REQUEST_BYTES } from '../access/limits.js';
import { ApiError } from '../api-error.js';
import { serveConsole } from '../console/serve-console.js';
import { signedIn } from '../access/caller.js';
import { type Route } from './open-routes.js';

/** Stands before every route, so that a new one is closed by default, and no stranger's body is read. */
export function guardRoutes(authenticator: Authenticator, open: Route[]): Router {
  const router = Router()
    .use(helmet())
    .get('/healthz', (_request, response) => response.json({ status: 'ok' }));
  for (const { method, path } of open) router[method](path, (_request, _response, next) => next('router'));
  return router
    .use(serveConsole())
    .use(async (request, response, next) => {
      const { headers } = request;
      if (isCrossOrigin(headers))
        throw new ApiError('FORBIDDEN', 'Requests from other origins are not served.');
      signedIn.set(headers, (await authenticator.signIn(request)).caller);
      response.set('Cache-Control', 'no-store');
      next();
    })
    .use('/graphql', express.json({ limit: MAX_REQUEST_BYTES }));
}
