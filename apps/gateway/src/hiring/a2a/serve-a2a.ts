import { jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express, { Router, type ErrorRequestHandler, type Request, type Response } from 'express';
import { ApiError } from '../../api-error.js';
import { TeamAgent } from './team-agent.js';
import type { Visit } from './visit.js';

const REQUEST_MIB = 32;
/** Proxies and clients drop a stream that is silent for long, and a mission often is. */
const KEEP_ALIVE_MS = 15_000;

/** The SDK would take only 100 kB, so the body is read before it. */
const readJson = express.json({
  limit: REQUEST_MIB * 2 ** 20,
  type: ['application/json', 'application/a2a+json'],
});

const explainBody: ErrorRequestHandler = (error: { status?: number }, request, response, next) => {
  if (error.status === 413) next(new ApiError('TOO_LARGE', `A request may hold ${REQUEST_MIB} MiB.`));
  else if (error instanceof SyntaxError && /^\/a2a\/[^/]+\/?$/.test(request.path))
    response.json({ jsonrpc: '2.0', id: null, error: { code: -32700, message: 'The body is not JSON.' } });
  else next(error);
};

/** Answers one request, in JSON-RPC at the team's address, or in HTTP+JSON below it. */
export function serveA2a(request: Request, response: Response, visit: Visit): Promise<void> {
  // The gateway has authenticated the caller already.
  const options = { requestHandler: new TeamAgent(visit), userBuilder: UserBuilder.noAuthentication };
  const router = Router().use(readJson, explainBody);
  router.use('/a2a/:team', request.params.route ? restHandler(options) : jsonRpcHandler(options));
  const keepAlive = setInterval(() => {
    if (response.headersSent && !response.writableEnded) response.write(':\n\n');
  }, KEEP_ALIVE_MS);
  return new Promise<void>((resolve, reject) => {
    if (visit.signal.aborted) resolve();
    response.once('close', resolve);
    router(request, response, (error: unknown) =>
      reject(error instanceof Error ? error : new ApiError('NOT_FOUND', 'A2A has no such method.')),
    );
  }).finally(() => clearInterval(keepAlive));
}
