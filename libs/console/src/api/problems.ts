import { CombinedError } from 'urql';

const PASSING = ['UNREACHABLE', 'UNAVAILABLE', 'PROJECTION_BEHIND', 'OUTCOME_UNKNOWN', 'RATE_LIMITED'];

/** The API's error code, or UNREACHABLE. */
export function codeOf({ graphQLErrors: [first] }: CombinedError): string {
  return first ? String(first.extensions.code) : 'UNREACHABLE';
}

/** Whether the same request may succeed in a moment. */
export const isPassing = (error: CombinedError): boolean => PASSING.includes(codeOf(error));

/** A sentence for the user. */
export function messageOf(error: unknown): string {
  if (!(error instanceof CombinedError)) return error instanceof Error ? error.message : String(error);
  if (codeOf(error) === 'PROJECTION_BEHIND')
    return 'The memory service is down or catching up, so this cannot be shown yet. Nothing is lost.';
  return error.graphQLErrors[0]?.message ?? 'The gateway does not answer.';
}
