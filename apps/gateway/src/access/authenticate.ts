import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Actor } from '#domain';
import { ApiError } from '../api-error.js';
import { callerOf, type Caller } from './caller.js';

const CHANNELS: unknown[] = ['api', 'cli', 'console', 'mcp', 'a2a'];

/** Equal lengths, so that the comparison's time tells nothing, not even the token's length. */
const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

export class Authenticator {
  private readonly expected: Buffer;

  constructor(token: string | undefined) {
    if (token === undefined)
      throw new Error('MUSTERLOG_TOKEN is not set. The gateway does not serve without a token.');
    this.expected = hashOf(token);
  }

  /** Who sent a request that has been let in. */
  actorOf(headers: IncomingHttpHeaders): Actor {
    return callerOf(headers).actor;
  }

  /** A socket's connection parameters stand in for headers, which a browser cannot set on it. */
  signIn(headers: IncomingHttpHeaders, parameters: Record<string, unknown> = {}): Caller {
    const authorization = parameters.authorization ?? parameters.Authorization ?? headers.authorization;
    const token =
      typeof authorization === 'string' ? /^Bearer +(\S.*)$/i.exec(authorization)?.[1] : undefined;
    if (token === undefined || !timingSafeEqual(hashOf(token), this.expected)) {
      throw new ApiError(
        'UNAUTHENTICATED',
        'Send the value of MUSTERLOG_TOKEN as "Authorization: Bearer TOKEN".',
      );
    }
    const channel = parameters.channel ?? headers['musterlog-channel'] ?? 'api';
    if (typeof channel !== 'string' || !CHANNELS.includes(channel)) {
      throw new ApiError('BAD_USER_INPUT', `The channel is one of: ${CHANNELS.join(', ')}.`);
    }
    return { actor: { kind: 'person', id: 'admin', channel }, role: 'admin' };
  }
}

/** Only browsers send an origin, and they cannot forge it. */
export function isCrossOrigin({ origin, host }: IncomingHttpHeaders): boolean {
  return origin !== undefined && URL.parse(origin)?.host !== host;
}
