import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { fullDiskIn, isOutage, type Logger } from '#core';
import { Unreadable } from '#domain';
import { isDatabaseDiskFull } from './reads/database-disk.js';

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
  | 'DISK_FULL'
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

export function diskFull(error: unknown): ApiError | undefined {
  const cause = fullDiskIn(error);
  if (cause === undefined) return undefined;
  return new ApiError(
    'DISK_FULL',
    `${cause} Nothing that was acknowledged is lost. Make room, and send this again.`,
  );
}

export function databaseDiskFull(): ApiError | undefined {
  if (!isDatabaseDiskFull()) return undefined;
  return new ApiError(
    'DISK_FULL',
    'The disk under MongoDB is full. Commands are still taken, and queries work again once there is room.',
  );
}

/** What a client may be told of a fault. Its details go to the log. */
export function explain(error: unknown, logger: Logger): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof Unreadable) return new ApiError('PARKED', error.message);
  logger.error({ err: error }, 'A request failed');
  if (isDatabaseFault(error))
    return (
      databaseDiskFull() ?? new ApiError('UNAVAILABLE', 'MongoDB does not answer. Try again in a moment.')
    );
  if (isOutage(error)) return new ApiError('UNAVAILABLE', 'NATS does not answer. Try again in a moment.');
  return (
    diskFull(error) ??
    new ApiError('INTERNAL_SERVER_ERROR', "The request failed. The gateway's log says why.")
  );
}

export function errorFormatter(logger: Logger) {
  return (formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError => {
    const cause = error instanceof GraphQLError ? (error.originalError ?? error) : error;
    if (cause instanceof GraphQLError) return formatted;
    const { message, extensions } = explain(cause, logger);
    return { ...formatted, message, extensions };
  };
}
