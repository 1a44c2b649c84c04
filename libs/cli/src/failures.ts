import { constants } from 'node:os';
import { FolderError, MusterlogError, RefusalError } from '#client';
import { LaunchError } from '#launcher';

export const EXIT = { ok: 0, failed: 1, usage: 2, held: 3 } as const;

/** Scripts branch on `code`. */
export interface Failure {
  code: 'usage' | 'notFound' | 'refused' | 'unauthenticated' | 'unreachable' | 'interrupted' | 'failed';
  message: string;
  exitCode: number;
}

/** Something that the user typed or set is wrong, and the message says how to put it right. */
export class UsageError extends Error {}

/** The input was sound, but the work could not be done. */
export class CommandFailure extends Error {}

export class Interrupted extends Error {
  constructor(readonly signal: NodeJS.Signals = 'SIGINT') {
    super('Interrupted.');
  }
}

const MISTAKES: Partial<Record<string, Failure['code']>> = {
  BAD_USER_INPUT: 'usage',
  TOO_LARGE: 'usage',
  RELOAD: 'usage',
  invalid: 'usage',
  NOT_FOUND: 'notFound',
  notFound: 'notFound',
  UNAUTHENTICATED: 'unauthenticated',
  FORBIDDEN: 'refused',
};

function explainGateway(error: MusterlogError): Failure {
  const mistake = MISTAKES[error.code] ?? (error instanceof RefusalError ? 'refused' : undefined);
  if (mistake) {
    const message =
      mistake === 'unauthenticated'
        ? 'The gateway did not accept the token. Set MUSTERLOG_TOKEN to its own, or to a key that is in force.'
        : error.message;
    return { code: mistake, message, exitCode: EXIT.usage };
  }
  const repeat = error.idempotencyKey
    ? ` The command may have been stored. To send it again safely, add --idempotency-key ${error.idempotencyKey}`
    : '';
  return {
    code: error.code === 'UNREACHABLE' ? 'unreachable' : 'failed',
    message: error.message + repeat,
    exitCode: EXIT.failed,
  };
}

export function explain(error: unknown): Failure {
  if (!(error instanceof Error)) return { code: 'failed', message: String(error), exitCode: EXIT.failed };
  const { message } = error;
  if (error instanceof MusterlogError) return explainGateway(error);
  if (error instanceof Interrupted)
    return { code: 'interrupted', message, exitCode: 128 + constants.signals[error.signal] };
  if (
    error instanceof UsageError ||
    error instanceof FolderError ||
    (error instanceof LaunchError && error.code === 'bad-setting')
  ) {
    return { code: 'usage', message, exitCode: EXIT.usage };
  }
  const foreseen = error instanceof CommandFailure || error instanceof LaunchError || 'syscall' in error;
  return { code: 'failed', message: foreseen ? message : (error.stack ?? message), exitCode: EXIT.failed };
}
