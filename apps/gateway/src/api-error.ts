import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from '#core';
import { Unreadable } from '#domain';

/** Stable: clients branch on these. A command's "no" is not among them, since that is a value. */
export type ErrorCode =
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'BAD_USER_INPUT'
  | 'GRAPHQL_PARSE_FAILED'
  | 'GRAPHQL_VALIDATION_FAILED'
  | 'NOT_FOUND'
  | 'TOO_LARGE'
  | 'TOO_COMPLEX'
  | 'RATE_LIMITED'
  | 'RELOAD'
  | 'PROJECTION_BEHIND'
  | 'PARKED'
  | 'UNAVAILABLE'
  | 'OUTCOME_UNKNOWN'
  | 'INTERNAL_SERVER_ERROR';

export class ApiError extends GraphQLError {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message, { extensions: { code } });
  }
}

export const isDatabaseFault = (error: unknown): boolean =>
  error instanceof Error && error.name.startsWith('Mongo');

/** What a client may be told of a fault. Its details go to the log. */
export function explain(error: unknown, logger: Logger): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof Unreadable) return new ApiError('PARKED', error.message);
  logger.error({ err: error }, 'A request failed');
  return isDatabaseFault(error)
    ? new ApiError('UNAVAILABLE', 'MongoDB does not answer. Try again in a moment.')
    : new ApiError('INTERNAL_SERVER_ERROR', "The request failed. The gateway's log says why.");
}

export function errorFormatter(logger: Logger) {
  return (formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError => {
    const cause = error instanceof GraphQLError ? (error.originalError ?? error) : error;
    if (cause instanceof GraphQLError) return formatted;
    const { message, extensions } = explain(cause, logger);
    return { ...formatted, message, extensions };
  };
}
