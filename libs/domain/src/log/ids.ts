import { createHash } from 'node:crypto';
import type { Actor } from './commit.js';

export function digest(length: number, ...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, length);
}

/** The same actor and key always give the same id, so a repeated creation finds what the first one made. */
export function mintId(prefix: 'm' | 's' | 'c' | 'w', actor: Actor, idempotencyKey: string): string {
  return `${prefix}-${digest(20, actor.kind, actor.id, idempotencyKey)}`;
}

/** A client's key is scoped to its sender, so that nobody can use up another's, or one of the engine's. */
export function commandIdOf(actor: Actor, idempotencyKey: string): string {
  return `key-${digest(32, actor.kind, actor.id, idempotencyKey)}`;
}
