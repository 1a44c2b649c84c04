import { createHash } from 'node:crypto';
import type { LogScope } from '#core';
import type { AggregateRef } from '#domain';

export const LOG_STREAM = 'MUSTERLOG_LOG';
export const WORK_STREAM = 'MUSTERLOG_WORK';
export const BLOB_BUCKET = 'musterlog-blobs';

/** Stored subjects depend on this and on `shardOf`, so neither can ever change. */
export const SHARDS = 16;

export function shardOf(ownerId: string): number {
  return createHash('sha256').update(ownerId).digest().readUInt8(0) % SHARDS;
}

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

export function logFilter(scope: LogScope): string {
  if (scope === 'all') return 'log.>';
  if ('shard' in scope) return `log.${scope.shard}.>`;
  return `${subjectOf('log', String(shardOf(scope.ownerId)), scope.ownerKind, scope.ownerId)}.>`;
}
