import { Catch, HttpException, Inject, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { WorkspaceError, type Logger } from '#core';
import { Refusal } from '#domain';
import { LOGGER } from '#platform';
import { MAX_REQUEST_BYTES } from '../access/limits.js';
import { RateLimited } from '../access/rate-limits.js';
import { ApiError, explain, type ErrorCode } from '../api-error.js';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  RATE_LIMITED: 429,
  UNAVAILABLE: 503,
  DISK_FULL: 507,
};

/** The client's own mistakes, as the layers below report them. */
function mistakeIn(error: unknown): ApiError | undefined {
  if (error instanceof Refusal) return new ApiError('BAD_USER_INPUT', error.message);
  if (error instanceof WorkspaceError)
    return new ApiError(error.code === 'tooLarge' ? 'TOO_LARGE' : 'BAD_USER_INPUT', error.message);
  if (!(error instanceof Error)) return undefined;
  const status = error instanceof HttpException ? error.getStatus() : (error as { status?: number }).status;
  if (status === 413)
    return new ApiError('TOO_LARGE', `A request may hold ${MAX_REQUEST_BYTES / 2 ** 20} MiB.`);
  return status !== undefined && status < 500
    ? new ApiError(status === 404 ? 'NOT_FOUND' : 'BAD_USER_INPUT', error.message)
    : undefined;
}

/** Gives every HTTP failure the shape of a GraphQL one. */
@Catch()
export class SendError implements ExceptionFilter {
  constructor(@Inject(LOGGER) private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    // A resolver's error is Apollo's to format.
    if (host.getType() !== 'http') throw error;
    const response = host.switchToHttp().getResponse<Response>();
    const failure = mistakeIn(error) ?? explain(error, this.logger);
    if (response.headersSent) return void response.destroy();
    if (failure.code === 'UNAUTHENTICATED') response.set('WWW-Authenticate', 'Bearer');
    if (failure instanceof RateLimited) response.set('Retry-After', String(failure.retryAfterSeconds));
    response.status(STATUSES[failure.code] ?? 500).json({ errors: [failure] });
  }
}
