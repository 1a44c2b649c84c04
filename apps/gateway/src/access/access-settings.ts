import { z } from 'zod';
import { ACCESS_ROLES, describeIssues } from '#domain';

const whole = (most: number, otherwise: number) =>
  z.coerce.number().int().min(0).max(most).default(otherwise);

/** Whoever can answer at this address can sign anyone in. */
export function isSafeAddress(address: string): boolean {
  const { protocol, hostname } = URL.parse(address) ?? {};
  return (
    protocol === 'https:' ||
    (protocol === 'http:' && ['127.0.0.1', '[::1]', 'localhost'].includes(hostname ?? ''))
  );
}

const PAIRS = 'write it as admin=GROUP,operator=GROUP,viewer=GROUP';

const schema = z
  .object({
    MUSTERLOG_TOKEN: z.string('MUSTERLOG_TOKEN is not set. The gateway does not serve without a token.'),
    MUSTERLOG_RATE_LIMIT: whole(1_000_000, 500),
    MUSTERLOG_SIGN_IN_LIMIT: whole(1_000_000, 60),
    MUSTERLOG_TRUSTED_PROXIES: whole(10, 0),
    MUSTERLOG_OIDC_ISSUER: z.string().refine(isSafeAddress, 'give an https:// address').optional(),
    MUSTERLOG_OIDC_AUDIENCE: z.string().optional(),
    MUSTERLOG_OIDC_NAME_CLAIM: z.string().default('sub'),
    MUSTERLOG_OIDC_ROLE_CLAIM: z.string().default('musterlog_role'),
    MUSTERLOG_OIDC_ROLES: z
      .string()
      .default(ACCESS_ROLES.map((role) => `${role}=${role}`).join())
      .transform((text) => text.split(',').map((pair) => /^\s*(\w+)\s*=\s*(.+?)\s*$/.exec(pair)?.slice(1)))
      .pipe(z.array(z.tuple([z.enum(ACCESS_ROLES, PAIRS), z.string()], PAIRS))),
    MUSTERLOG_OIDC_TEAMS_CLAIM: z.string().optional(),
  })
  .refine(
    (given) => (given.MUSTERLOG_OIDC_ISSUER === undefined) === (given.MUSTERLOG_OIDC_AUDIENCE === undefined),
    {
      error: 'Set both MUSTERLOG_OIDC_ISSUER and MUSTERLOG_OIDC_AUDIENCE, or neither.',
    },
  );
export type AccessSettings = z.infer<typeof schema>;

/** A variable that is set to nothing counts as unset. */
export function readAccessSettings(env: NodeJS.ProcessEnv): AccessSettings {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const result = schema.safeParse(Object.fromEntries(given));
  if (!result.success) throw new Error(`Bad settings:\n${describeIssues(result.error)}`);
  return result.data;
}
