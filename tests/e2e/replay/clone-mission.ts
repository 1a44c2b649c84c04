import { createHash } from 'node:crypto';
import type { JetStreamClient } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import type { LogFeed } from '#core';
import type { Commit } from '#domain';

/** Stores the same history under another mission's id, with hash chains of its own. As a copy, it has no effects. */
export async function cloneMission(nats: JetStreamClient, feed: LogFeed, commits: Commit[], id: string) {
  const hashes = new Map<string, string>();
  const mark = headers();
  mark.set('Musterlog-Copy', 'done');
  const publish = (original: Commit) => {
    const commit = JSON.parse(JSON.stringify(original).replaceAll(original.aggregate.ownerId, id));
    const subject = `log.${feed.shardOf(id)}.mission.${id}.${commit.aggregate.kind}.${commit.aggregate.id}`;
    const text = JSON.stringify({ ...commit, previous: hashes.get(subject) ?? null });
    hashes.set(subject, createHash('sha256').update(text).digest('hex'));
    return nats.publish(subject, text, { headers: mark, timeout: 60_000 });
  };
  await Promise.all(commits.map(publish));
}
