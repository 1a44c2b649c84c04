import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { LogScope } from '#core';
import type { AggregateRef } from '#domain';

export const LOG_STREAM = 'MUSTERLOG_LOG';
export const WORK_STREAM = 'MUSTERLOG_WORK';
export const BLOB_BUCKET = 'musterlog-blobs';
export const BLOB_STREAM = `OBJ_${BLOB_BUCKET}`;
export const PARKED_BUCKET = 'musterlog-parked';

/** Stored subjects depend on this and on `shardOf`, so neither can ever change. */
export const SHARDS = 16;

const shards = new LRUCache<string, number>({
  max: 2000,
  memoMethod: (ownerId) => hash('sha256', ownerId, 'buffer').readUInt8(0) % SHARDS,
});

export const shardOf = (ownerId: string): number => shards.memo(ownerId);

export function isToken(text: string): boolean {
  return /^[\w-]{1,100}$/.test(text);
}

/** Ids reach us from clients too. A dot or a wildcard in one must never widen a subject. */
export function subjectOf(...tokens: string[]): string {
  const bad = tokens.find((token) => !isToken(token));
  if (bad !== undefined) throw new Error(`Not usable in a subject: ${JSON.stringify(bad)}`);
  return tokens.join('.');
}

export function logSubject({ ownerKind, ownerId, kind, id }: AggregateRef): string {
  return subjectOf('log', String(shardOf(ownerId)), ownerKind, ownerId, kind, id);
}

/** Whose message it is, whatever it holds. One at a subject that no aggregate has is its own owner. */
export function aggregateAt(subject: string): AggregateRef {
  const [, shard, ownerKind = '', ownerId = '', kind = '', id = '', ...more] = subject.split('.');
  const sound =
    more.length === 0 && [ownerKind, ownerId, kind, id].every(isToken) && shard === String(shardOf(ownerId));
  return sound
    ? { ownerKind, ownerId, kind, id }
    : { ownerKind: 'unknown', ownerId: subject, kind: 'unknown', id: subject };
}

export function logFilter(scope: LogScope): string {
  if (scope === 'all') return 'log.>';
  if ('ofKind' in scope) return `log.*.*.*.${subjectOf(scope.ofKind)}.*`;
  if ('shard' in scope) return `log.${scope.shard}.>`;
  return `${subjectOf('log', String(shardOf(scope.ownerId)), scope.ownerKind, scope.ownerId)}.>`;
}
