import { RequestMalformedError, TaskNotFoundError, UnsupportedOperationError } from '@a2a-js/sdk/errors';
import { MusterlogError } from '#client';
import { WebError } from '#core';

const BAD_INPUT = ['invalid', 'notFound', 'limit', 'BAD_USER_INPUT', 'TOO_LARGE'];
const NOT_ALLOWED = ['forbidden', 'conflict', 'budget', 'FORBIDDEN'];

/** Throws the API's refusal as A2A names it, with its own message. */
export function rethrow(error: unknown): never {
  if (error instanceof WebError) throw new RequestMalformedError(`A file was not fetched. ${error.message}`);
  if (!(error instanceof MusterlogError)) throw error;
  if (error.code === 'NOT_FOUND') throw new TaskNotFoundError(error.message);
  if (BAD_INPUT.includes(error.code)) throw new RequestMalformedError(error.message);
  throw NOT_ALLOWED.includes(error.code) ? new UnsupportedOperationError(error.message) : error;
}
