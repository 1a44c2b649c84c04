import type { IncomingMessage } from 'node:http';
import type { GraphQLWsSubscriptionsConfig } from '@nestjs/graphql';
import {
  getOperationAST,
  GraphQLError,
  OperationTypeNode,
  parse,
  validate,
  type GraphQLSchema,
  type DocumentNode,
} from 'graphql';
import type { Context } from 'graphql-ws';
import type { Extra } from 'graphql-ws/use/ws';
import { LRUCache } from 'lru-cache';
import { WebSocketServer } from 'ws';
import type { Logger } from '#core';

import { ApiError, errorFormatter, isDatabaseFault, type ErrorCode } from '../api-error.js';
import { isCrossOrigin, type Authenticator } from './authenticate.js';
import { MAX_OPERATIONS_PER_SOCKET, MAX_REQUEST_BYTES, objectionTo, PARSE_OPTIONS } from './limits.js';
import { type Caller } from './caller.js';
import { RateLimited } from './rate-limits.js';
import { SocketSessions, TRY_AGAIN_LATER, turnOut } from './socket-sessions.js';

export type SocketContext = Context<Record<string, unknown> | undefined, Extra & { caller?: Caller }>;

function coded(code: ErrorCode, error: GraphQLError): GraphQLError {
  error.extensions.code = code;
  return error;
}

/** Operations on a socket do not pass through Apollo, so its checks are made again here. */
export function socketOptions(
  authenticator: Authenticator,
  schemaOf: () => GraphQLSchema,
  logger: Logger,
): GraphQLWsSubscriptionsConfig {
  const sessions = new SocketSessions();
  const valid = new LRUCache<string, DocumentNode>({ maxSize: 200_000 });
  const formatter = errorFormatter(logger);
  const format = (error: GraphQLError) => formatter(error.toJSON(), error);
  return {
    server: new WebSocketServer({
      noServer: true,
      maxPayload: MAX_REQUEST_BYTES,
      verifyClient: ({ req }: { req: IncomingMessage }) => !isCrossOrigin(req.headers),
    }),
    async onConnect(context) {
      const { extra, connectionParams } = context as SocketContext;
      try {
        const session = await authenticator.signIn(extra.request, connectionParams ?? {});
        extra.caller = session.caller;
        sessions.add(extra.socket, session);
        return true;
      } catch (error) {
        turnOut(extra.socket, error);
        return false;
      }
    },
    async onSubscribe(context, _id, { query, operationName, variables }) {
      const { subscriptions, extra } = context as SocketContext;
      if (Object.keys(subscriptions).length > MAX_OPERATIONS_PER_SOCKET) {
        return [
          new ApiError(
            'TOO_COMPLEX',
            `One socket carries ${MAX_OPERATIONS_PER_SOCKET} operations at a time.`,
          ),
        ];
      }
      if (!extra.caller || !(await sessions.holds(extra.socket)))
        return [new ApiError('UNAUTHENTICATED', 'The token is no longer good.')];
      try {
        await authenticator.limits.count(extra.caller.actor.id);
        const seen = valid.get(query);
        const document = seen ?? parse(query, PARSE_OPTIONS);
        const args = { schema: schemaOf(), document, operationName, variableValues: variables };
        const faults = seen ? [] : validate(args.schema, document);
        if (faults.length > 0) return faults.map((fault) => coded('GRAPHQL_VALIDATION_FAILED', fault));
        valid.set(query, document, { size: query.length });
        const objection = objectionTo(args);
        return objection ? [objection] : args;
      } catch (error) {
        if (error instanceof RateLimited) return [error];
        if (error instanceof GraphQLError) return [coded('GRAPHQL_PARSE_FAILED', error)];
        throw error;
      }
    },
    onError: (_context, _id, _payload, errors) => errors.map(format),
    async onNext(context, _id, _payload, { document, operationName }, { data, errors }) {
      if (!(await sessions.holds((context as SocketContext).extra.socket))) return { data: null };
      if (!errors) return undefined;
      // A state that could not be read whole may have been the mission's last, so the client has to ask again.
      if (
        errors.some(({ originalError }) => isDatabaseFault(originalError)) &&
        getOperationAST(document, operationName)?.operation === OperationTypeNode.SUBSCRIPTION
      ) {
        (context as SocketContext).extra.socket.close(TRY_AGAIN_LATER, 'MongoDB does not answer');
      }
      return { data, errors: errors.map(format) };
    },
  };
}
