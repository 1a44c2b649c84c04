import type { ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloDriverConfig } from '@nestjs/apollo';
import type { Request } from 'express';
import type { GraphQLSchema } from 'graphql';
import type { Logger } from '#core';
import { known } from '#domain';
import type { Authenticator } from './access/authenticate.js';
import { objectionTo, PARSE_OPTIONS } from './access/limits.js';
import { socketOptions, type SocketContext } from './access/sockets.js';
import { errorFormatter } from './api-error.js';
import { callerOf } from './access/caller.js';

const limits: ApolloServerPlugin = {
  requestDidStart: () =>
    Promise.resolve({
      didResolveOperation({ schema, document, request: { operationName, variables } }) {
        const objection = objectionTo({ schema, document, operationName, variableValues: variables });
        if (!objection) return Promise.resolve();
        objection.extensions.http = { status: 400 };
        return Promise.reject(objection);
      },
    }),
};

export function graphqlOptions(authenticator: Authenticator, logger: Logger): ApolloDriverConfig {
  let built: GraphQLSchema | undefined;
  return {
    autoSchemaFile: true,
    transformSchema: (schema) => (built = schema),
    graphiql: false,
    introspection: true,
    persistedQueries: false,
    includeStacktraceInErrorResponses: false,
    parseOptions: PARSE_OPTIONS,
    plugins: [
      limits,
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
    ],
    formatError: errorFormatter(logger),
    context: (source: { req: Request } | SocketContext) => {
      const caller = 'extra' in source ? source.extra.caller : callerOf(source.req.headers);
      return { caller, actor: caller?.actor };
    },
    subscriptions: { 'graphql-ws': socketOptions(authenticator, () => known(built, 'a schema'), logger) },
  };
}
