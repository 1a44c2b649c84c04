import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Actor } from '#domain';
import { ApiError } from '../api-error.js';
import { callerOf, type Caller } from './caller.js';
import { hashOf, turnAway, type Identity } from './identity.js';
import { KEY_PREFIX, type KeyStore } from './key-store.js';
import type { Oidc } from './oidc.js';
import type { RateLimits } from './rate-limits.js';

const AGENTS_CHANNELS = ['mcp', 'a2a'];
const CHANNELS = ['api', 'cli', 'console', ...AGENTS_CHANNELS];
const HOW = 'Send an API key, or the value of MUSTERLOG_TOKEN, as "Authorization: Bearer TOKEN".';

export interface Session extends Pick<Identity, 'confirm'> {
  caller: Caller;
}

export class Authenticator {
  /** Hashes have equal lengths, so the comparison's time tells nothing, not even the token's length. */
  private readonly expected: Buffer;

  constructor(
    token: string,
    private readonly keys: KeyStore,
    readonly limits: RateLimits,
    private readonly oidc?: Oidc,
  ) {
    this.expected = Buffer.from(hashOf(token));
  }

  /** Who sent a request that has been let in. */
  actorOf(headers: IncomingHttpHeaders): Actor {
    return callerOf(headers).actor;
  }

  /** A socket's connection parameters stand in for headers, which a browser cannot set on it. */
  async signIn(request: IncomingMessage, parameters: Record<string, unknown> = {}): Promise<Session> {
    const { headers } = request;
    const authorization = parameters.authorization ?? parameters.Authorization ?? headers.authorization;
    const token =
      (typeof authorization === 'string' ? /^Bearer +(\S.*)$/i.exec(authorization)?.[1] : undefined) ??
      turnAway(HOW);
    const { id, role, teams, agent, confirm } = await this.limits.attempt(request, token, () =>
      this.identify(token),
    );
    await this.limits.count(id);
    const given = parameters.channel ?? headers['musterlog-channel'] ?? 'api';
    if (typeof given !== 'string' || !CHANNELS.includes(given))
      throw new ApiError('BAD_USER_INPUT', `The channel is one of: ${CHANNELS.join(', ')}.`);
    const channel = agent && !AGENTS_CHANNELS.includes(given) ? 'agent' : given;
    return { caller: { actor: { kind: 'person', id, channel }, role, teams }, confirm };
  }

  private async identify(token: string): Promise<Identity> {
    if (timingSafeEqual(Buffer.from(hashOf(token)), this.expected)) return { id: 'admin', role: 'admin' };
    if (token.startsWith(KEY_PREFIX)) return this.keys.identify(token);
    return this.oidc && token.split('.').length === 3 ? this.oidc.identify(token) : turnAway(HOW);
  }
}

/** Only browsers send an origin, and they cannot forge it. */
export function isCrossOrigin({ origin, host }: IncomingHttpHeaders): boolean {
  return origin !== undefined && URL.parse(origin)?.host !== host;
}
