import type { RefusalCode } from './generated/inputs.js';

/**
 * A request that failed. `code` is the gateway's, such as `UNAUTHENTICATED` or `NOT_FOUND`, or `UNREACHABLE` when
 * no gateway answered.
 */
export class MusterlogError extends Error {
  override name = 'MusterlogError';
  /** Set for a command. Sending it again with this key has no second effect, whether or not it was stored. */
  idempotencyKey?: string;
  /** Set for `RATE_LIMITED`: how long the gateway asks to be left alone. */
  retryAfterSeconds?: number;

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A command that was understood and turned down. Nothing was stored. */
export class RefusalError extends MusterlogError {
  override name = 'RefusalError';

  constructor(
    override readonly code: RefusalCode,
    message: string,
  ) {
    super(code, message);
  }
}

export interface GatewayFault {
  message: string;
  extensions?: Record<string, unknown>;
}

export function errorFrom(faults: readonly GatewayFault[]): MusterlogError {
  const { code, retryAfterSeconds } = faults[0]?.extensions ?? {};
  const messages = new Set(faults.map(({ message }) => message));
  const error = new MusterlogError(
    typeof code === 'string' ? code : 'BAD_USER_INPUT',
    [...messages].join('\n'),
  );
  return typeof retryAfterSeconds === 'number' ? Object.assign(error, { retryAfterSeconds }) : error;
}

export function rateLimited(retryAfterSeconds: number): MusterlogError {
  return errorFrom([
    {
      message: `Too many requests. Try again in ${retryAfterSeconds} s.`,
      extensions: { code: 'RATE_LIMITED', retryAfterSeconds },
    },
  ]);
}

export function unreachable(url: string, cause: unknown): MusterlogError {
  let root = cause;
  while (root instanceof Error && root.cause) root = root.cause;
  const { message = '', code = '' } = root as { message?: string; code?: string | number };
  return new MusterlogError('UNREACHABLE', `No gateway answers at ${url} (${message || code}).`, { cause });
}

export function found<Item>(item: Item | null, kind: string, id: string): Item {
  if (item === null) throw new MusterlogError('NOT_FOUND', `There is no ${kind} ${id}.`);
  return item;
}
