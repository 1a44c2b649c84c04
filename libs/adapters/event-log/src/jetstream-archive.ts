import { JetStreamApiError, type JetStreamClient, type JetStreamManager } from '@nats-io/jetstream';
import type { Blobs, CopyMark, LogArchive, LogScope, StackRecord, StoredCommit } from '#core';
import type { AggregateRef, Commit } from '#domain';
import { decodeEntry, encodeCommit, readable } from './commit-codec.js';
import { marked, markOf } from './copy-marks.js';
import type { LogMessages } from './log-messages.js';
import { CONFLICT_CODES } from './requests.js';
import { stackRecords } from './stack-records.js';
import { logFilter, logSubject } from './subjects.js';

export class JetStreamArchive implements LogArchive {
  constructor(
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly messages: LogMessages,
    private readonly blobs: Blobs,
  ) {}

  async *read(scope: LogScope): AsyncIterable<StoredCommit & { data: Uint8Array }> {
    const filter = logFilter(scope);
    const through = (await this.messages.last(filter))?.seq ?? 0;
    for await (const message of this.messages.between(filter, 0, through))
      yield { ...readable(await decodeEntry(message, this.blobs)), data: message.data };
  }

  encode(commit: Commit): Promise<Uint8Array> {
    return encodeCommit(commit, this.blobs);
  }

  async append(
    ref: AggregateRef,
    data: Uint8Array,
    after: number,
    mark?: CopyMark,
  ): Promise<number | undefined> {
    const subject = logSubject(ref);
    try {
      const options = { headers: marked(mark), expect: { lastSubjectSequence: after } };
      return (await this.client.publish(subject, data, options)).seq;
    } catch (error) {
      if (!(error instanceof JetStreamApiError && CONFLICT_CODES.includes(error.code))) throw error;
      const there = await this.messages.next(subject, after);
      // A cluster also says so while another append to the subject is on its way.
      if (!there) throw error;
      return Buffer.compare(there.data, data) === 0 ? there.seq : undefined;
    }
  }

  async standing(ref: AggregateRef): Promise<'none' | 'open' | 'live'> {
    const last = await this.messages.last(logSubject(ref));
    if (!last) return 'none';
    return markOf(last) === 'open' ? 'open' : 'live';
  }

  everything(): AsyncIterable<StackRecord> {
    return stackRecords(this.client, this.manager, this.messages, this.blobs);
  }
}
