import { z } from 'zod';
import type { AggregateRef } from '../log/commit.js';
import { changed, known, type CommitContext, type Decider } from '../log/decider.js';
import { parseInput } from '../log/parse-input.js';
import { refuse } from '../log/refusal.js';

export const KEYS: AggregateRef = { ownerKind: 'keys', ownerId: 'keys', kind: 'keys', id: 'keys' };

/** Each may do all that the ones before it may. */
export const ACCESS_ROLES = ['viewer', 'operator', 'admin'] as const;
export type AccessRole = (typeof ACCESS_ROLES)[number];

const MOST_IN_FORCE = 1000;

const grantSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9._@-]{0,63}$/, 'use up to 64 letters, digits and . _ @ -, such as ci or ada'),
  /** SHA-256 of the secret, in hex. The secret is random and long, so a slow hash would add nothing. */
  hash: z.string().regex(/^[\da-f]{64}$/),
  role: z.enum(ACCESS_ROLES),
  /** By their ids. Left out, it is for the whole stack. */
  teams: z.array(z.string()).min(1, 'name a team, or leave this out for all of them').max(200).optional(),
  /** A program with a model behind it holds it, and not a person. */
  agent: z.boolean().default(false),
  expiresAt: z.number().optional(),
});
export type KeyGrant = z.output<typeof grantSchema>;

export interface ApiKey extends KeyGrant {
  createdAt: number;
  createdBy: string;
  revokedAt?: number;
  revokedBy?: string;
}

/** By name. None is ever removed, so a name in the log always means one key. */
export type Keys = Map<string, ApiKey>;

export type KeyCommand =
  { type: 'create'; grant: z.input<typeof grantSchema> } | { type: 'revoke'; name: string };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type KeyEvent = { type: 'keyCreated'; grant: KeyGrant } | { type: 'keyRevoked'; name: string };

export type KeyStatus = 'active' | 'expired' | 'revoked';

export function keyStatus({ revokedAt, expiresAt = Infinity }: ApiKey, now: number): KeyStatus {
  if (revokedAt !== undefined) return 'revoked';
  return now < expiresAt ? 'active' : 'expired';
}

export const keyName = (typed: string): string => typed.trim().toLowerCase();

function decide(keys: Keys = new Map(), command: KeyCommand, { actor, now }: CommitContext): KeyEvent[] {
  if (actor.kind !== 'person') refuse('forbidden', 'Only a person may change keys.');
  if (command.type === 'revoke') {
    const { name, revokedAt } =
      keys.get(keyName(command.name)) ??
      refuse('notFound', `There is no key "${command.name.slice(0, 64)}".`);
    return revokedAt === undefined ? [{ type: 'keyRevoked', name }] : [];
  }
  const grant = parseInput(grantSchema, command.grant);
  if (keys.has(grant.name))
    refuse(
      'conflict',
      `There has been a key "${grant.name}", and the log goes by that name. Choose another.`,
    );
  if (grant.agent && grant.role === 'admin')
    refuse(
      'invalid',
      "An agent's key cannot be an admin's, who could lift every limit that is set on agents.",
    );
  if ((grant.expiresAt ?? Infinity) <= now) refuse('invalid', 'expiresAt: that time has passed.');
  if ([...keys.values()].filter((key) => keyStatus(key, now) === 'active').length >= MOST_IN_FORCE)
    refuse('limit', `There may be ${MOST_IN_FORCE} keys in force. Revoke one first.`);
  return [{ type: 'keyCreated', grant }];
}

function evolve(state: Keys | undefined, event: KeyEvent, { now, actor }: CommitContext): Keys {
  return changed(state ?? new Map<string, ApiKey>(), (keys) => {
    if (event.type === 'keyCreated')
      keys.set(event.grant.name, { ...event.grant, createdAt: now, createdBy: actor.id });
    else Object.assign(known(keys.get(event.name), 'a key'), { revokedAt: now, revokedBy: actor.id });
  });
}

export const keysDecider: Decider<Keys, KeyCommand, KeyEvent> = { decide, evolve };
