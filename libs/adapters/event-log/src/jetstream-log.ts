import { JetStreamApiError, type PubAck } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import type { Blobs, EventLog, StoredCommit } from '#core';
import { Erased, type AggregateRef, type Commit, erasedWith } from '#domain';
import { decodeEntry, encodeCommit, readable } from './commit-codec.js';
import type { LogMessages } from './log-messages.js';
import { sha256 } from './object-store-blobs.js';
import { CONFLICT_CODES, type Requests } from './requests.js';
import { isToken, logSubject } from './subjects.js';
import type { Tombstones } from './tombstones.js';

export class JetStreamLog implements EventLog {
  constructor(
    private readonly requests: Requests,
    private readonly messages: LogMessages,
    private readonly blobs: Blobs,
    private readonly tombstones: Tombstones,
  ) {}

  async append(commit: Commit, afterSequence: number): Promise<StoredCommit | undefined> {
    const { aggregate } = commit;
    // Once an erased aggregate is purged, any later commit conflicts. Only a first one would be stored.
    if (afterSequence === 0 || this.isKnownErased(aggregate)) await this.refuseIfErased(aggregate);
    const data = await encodeCommit(commit, this.blobs);
    // No message id: a 2.10 cluster remembers the id of an append that it rejects, and drops the retry.
    const expected = headers();
    expected.set('Nats-Expected-Last-Subject-Sequence', String(afterSequence));
    const answer = await this.requests.ask<PubAck>(logSubject(aggregate), data, expected);
    if (!answer.error) return { commit, sequence: answer.seq, hash: sha256(data), bytes: data.length };
    if (!CONFLICT_CODES.includes(answer.error.err_code)) throw new JetStreamApiError(answer.error);
    // It ends with the subject's last sequence, which is 0 once that has been purged.
    if (answer.error.description.endsWith(': 0')) await this.refuseIfErased(aggregate);
    return undefined;
  }

  async read(aggregate: AggregateRef, afterSequence: number, atMost = Infinity): Promise<StoredCommit[]> {
    if (!isToken(aggregate.ownerId) || !isToken(aggregate.id) || this.isKnownErased(aggregate)) return [];
    const commits: StoredCommit[] = [];
    for await (const message of this.messages.between(logSubject(aggregate), afterSequence))
      if (commits.push(readable(await decodeEntry(message, this.blobs))) >= atMost) break;
    return commits;
  }

  isErased(mission: string): Promise<boolean> {
    return this.tombstones.has(mission);
  }

  onErased(listener: (mission: string) => void): void {
    this.tombstones.listen(listener);
  }

  private isKnownErased(aggregate: AggregateRef): boolean {
    return this.tombstones.hasSeen(erasedWith(aggregate) ?? '');
  }

  private async refuseIfErased(aggregate: AggregateRef): Promise<void> {
    const mission = erasedWith(aggregate);
    if (mission !== undefined && (await this.isErased(mission))) throw new Erased(mission);
  }
}
