import { JetStreamApiError, type JetStreamClient, type JetStreamManager } from '@nats-io/jetstream';
import type { Blobs, EventLog, StoredCommit } from '#core';
import type { AggregateRef, Commit } from '#domain';
import { decodeCommit, encodeCommit } from './commit-codec.js';
import { sha256 } from './object-store-blobs.js';
import { isToken, LOG_STREAM, logSubject } from './subjects.js';

/** "Wrong last sequence", as a single server and as a cluster say it. */
const CONFLICT_CODES = [10071, 10164];

export class JetStreamLog implements EventLog {
  constructor(
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly blobs: Blobs,
  ) {}

  async append(commit: Commit, afterSequence: number): Promise<StoredCommit | undefined> {
    const data = await encodeCommit(commit, this.blobs);
    try {
      // No message id: a 2.10 cluster remembers the id of an append that it rejects, and drops the retry.
      const { seq } = await this.client.publish(logSubject(commit.aggregate), data, {
        expect: { lastSubjectSequence: afterSequence },
      });
      return { commit, sequence: seq, hash: sha256(data), bytes: data.length };
    } catch (error) {
      if (error instanceof JetStreamApiError && CONFLICT_CODES.includes(error.code)) return undefined;
      throw error;
    }
  }

  async read(aggregate: AggregateRef, afterSequence: number): Promise<StoredCommit[]> {
    if (!isToken(aggregate.ownerId) || !isToken(aggregate.id)) return [];
    const subject = logSubject(aggregate);
    const commits: StoredCommit[] = [];
    for (let seq = afterSequence + 1; ;) {
      // Unlike a direct get, this is always answered by the stream's leader.
      const query = { seq, next_by_subj: subject };
      const message = await this.manager.streams.getMessage(LOG_STREAM, query);
      if (!message) return commits;
      commits.push(await decodeCommit(message.data, message.seq, this.blobs));
      seq = message.seq + 1;
    }
  }
}
