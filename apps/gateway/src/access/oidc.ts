import {
  createRemoteJWKSet,
  decodeJwt,
  errors,
  jwtVerify,
  type JWTPayload,
  type JWTVerifyGetKey,
} from 'jose';
import { z } from 'zod';
import type { Logger } from '#core';
import { ACCESS_ROLES } from '#domain';
import { ApiError } from '../api-error.js';
import { isSafeAddress, type AccessSettings } from './access-settings.js';
import { turnAway, type Identity } from './identity.js';
import { forbid } from './reach.js';

const ANSWER_MS = 5000;
const CLOCK_SECONDS = 5;
/** An unknown key makes us ask again, but only this often. A key that is withdrawn stays good for `cacheMaxAge`. */
const KEY_SET = { cooldownDuration: 2000, cacheMaxAge: 300_000, timeoutDuration: ANSWER_MS };
/** The codes that speak of the issuer's answer, and not of the token. */
const ISSUER_FAULTS = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];

/** A claim's name may hold dots, as a URL does. Otherwise they lead into it, as in `realm_access.roles`. */
function valuesOf(claims: JWTPayload, name: string): string[] {
  const found =
    claims[name] ??
    name.split('.').reduce<unknown>((value, part) => (value as JWTPayload | undefined)?.[part], claims);
  return [found].flat().filter((value) => typeof value === 'string');
}

/** Takes the signed tokens of one issuer. */
export class Oidc {
  private keys?: Promise<JWTVerifyGetKey>;

  constructor(
    private readonly issuer: string,
    private readonly settings: AccessSettings,
    private readonly logger: Logger,
  ) {}

  async identify(token: string): Promise<Identity> {
    const { settings } = this;
    const claims = await this.verify(token).catch((error: unknown) => {
      if (error instanceof errors.JOSEError && !ISSUER_FAULTS.includes(error.code))
        turnAway(`The token was not accepted: ${error.message}.`);
      this.logger.warn({ err: error, issuer: this.issuer }, "The issuer's keys could not be read");
      throw new ApiError(
        'UNAVAILABLE',
        "The OIDC issuer's keys could not be read. The gateway's log says why.",
      );
    });
    const name = valuesOf(claims, settings.MUSTERLOG_OIDC_NAME_CLAIM)[0] ?? '';
    if (!/^\P{Cc}{1,255}$/u.test(name))
      turnAway(`The token has no usable "${settings.MUSTERLOG_OIDC_NAME_CLAIM}" claim.`);
    const held = valuesOf(claims, settings.MUSTERLOG_OIDC_ROLE_CLAIM);
    const role =
      ACCESS_ROLES.findLast((one) =>
        settings.MUSTERLOG_OIDC_ROLES.some(([given, value]) => given === one && held.includes(value)),
      ) ?? forbid(`The token's "${settings.MUSTERLOG_OIDC_ROLE_CLAIM}" claim gives it no role here.`);
    const teamsClaim = settings.MUSTERLOG_OIDC_TEAMS_CLAIM;
    const teams = teamsClaim === undefined ? ['*'] : valuesOf(claims, teamsClaim).filter(Boolean);
    return {
      id: `oidc:${name}`,
      role,
      teams: teams.includes('*') ? undefined : teams,
      confirm() {
        if (Date.now() / 1000 >= (claims.exp ?? 0) + CLOCK_SECONDS) turnAway('The token has expired.');
      },
    };
  }

  private async verify(token: string): Promise<JWTPayload> {
    const { issuer } = this;
    // What is plainly not the issuer's is turned away without asking it.
    const unverified = decodeJwt(token);
    if (unverified.iss !== issuer)
      throw new errors.JWTClaimValidationFailed('it is from another issuer', unverified);
    this.keys ??= this.discover().catch((error: unknown) => {
      this.keys = undefined;
      throw error;
    });
    const { payload } = await jwtVerify(token, await this.keys, {
      issuer,
      audience: this.settings.MUSTERLOG_OIDC_AUDIENCE,
      requiredClaims: ['exp'],
      clockTolerance: CLOCK_SECONDS,
    });
    return payload;
  }

  private async discover(): Promise<JWTVerifyGetKey> {
    const address = `${this.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const response = await fetch(address, { redirect: 'error', signal: AbortSignal.timeout(ANSWER_MS) });
    if (!response.ok) throw new Error(`${address} answered with HTTP ${response.status}`);
    const { jwks_uri: keys } = z
      .object({ issuer: z.literal(this.issuer), jwks_uri: z.string().refine(isSafeAddress, 'is not https') })
      .parse(await response.json());
    return createRemoteJWKSet(new URL(keys), KEY_SET);
  }
}
