import {
  JetStreamApiError,
  type JetStreamClient,
  type JetStreamManager,
  DeliverPolicy,
} from '@nats-io/jetstream';
import type { Blobs, EventLog, StoredCommit } from '#core';
import type { AggregateRef, Commit } from '#domain';
import { decodeCommit, encodeCommit } from './commit-codec.js';
import { sha256 } from './object-store-blobs.js';
import { isToken, LOG_STREAM, logSubject } from './subjects.js';

/** "Wrong last sequence", as a single server and as a cluster say it. */
const CONFLICT_CODES = [10071, 10164];

/** A reader that is further behind takes batches. With a round trip for each commit, it might never catch up with a busy mission. */
const SINGLE_READS = 16;
const BATCH = 256;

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
    const next = (): number => (commits.at(-1)?.sequence ?? afterSequence) + 1;
    for (let singles = 1; ; singles += 1) {
      // Unlike a direct get, this is always answered by the stream's leader.
      const query = { seq: next(), next_by_subj: subject };
      const message = await this.manager.streams.getMessage(LOG_STREAM, query);
      if (!message) return commits;
      commits.push(await decodeCommit(message.data, message.seq, this.blobs));
      if (singles % SINGLE_READS === 0)
        for await (const stored of this.backlog(subject, next())) commits.push(stored);
    }
  }

  /** It may stop short, and a replica may answer, so `read` always asks the leader for the end. */
  private async *backlog(subject: string, from: number): AsyncIterable<StoredCommit> {
    const consumer = await this.client.consumers.get(LOG_STREAM, {
      filter_subjects: subject,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: from,
      inactive_threshold: 30_000,
    });
    try {
      const { num_pending: waiting } = await consumer.info();
      for (let left = waiting; left > 0; left -= BATCH) {
        const messages = await consumer.fetch({ max_messages: Math.min(left, BATCH), expires: 5000 });
        for await (const { data, seq } of messages) yield await decodeCommit(data, seq, this.blobs);
      }
    } finally {
      consumer.delete().catch(() => undefined);
    }
  }
}
