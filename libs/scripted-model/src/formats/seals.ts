// Ids and signatures carry all that is needed to check them, so the server keeps no conversation and can
// be restarted in the middle of one.
import { hash, randomUUID } from 'node:crypto';

export function digest(...parts: unknown[]): string {
  return hash('sha1', JSON.stringify(parts), 'hex').slice(0, 20);
}

export function randomId(): string {
  return randomUUID().replaceAll('-', '').slice(-12);
}

/** A call id that shows whether its turn had reasoning, which must then come back with it. */
export function callId(prefix: string, reasoned: boolean): string {
  return `${prefix}_${reasoned ? 'rsn' : 'pln'}${randomId()}`;
}

export function hadReasoning(id: string): boolean {
  return /_rsn[0-9a-f]{12}$/.test(id);
}
