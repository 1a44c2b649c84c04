import { hash as hashOf } from 'node:crypto';
import type { ObjectInfo, ObjectStore } from '@nats-io/obj';
import type { Blobs } from '#core';
import { Erased } from '#domain';
import type { Requests } from './requests.js';
import { storedMessage } from './stored-message.js';
import { writeObject } from './write-object.js';

export function sha256(content: Uint8Array): string {
  return hashOf('sha256', content);
}

export class DamagedBlob extends Error {}

export class ObjectStoreBlobs implements Blobs {
  constructor(
    private readonly store: ObjectStore,
    private readonly requests: Requests,
    private readonly isErased: (ownerId: string) => Promise<boolean> = () => Promise.resolve(false),
  ) {}

  async put(ownerId: string, content: Uint8Array): Promise<string> {
    const hash = sha256(content);
    const name = `${ownerId}/${hash}`;
    for (;;) {
      const [stored, erased] = await Promise.all([this.store.info(name), this.isErased(ownerId)]);
      if (erased) throw new Erased(ownerId);
      // A record alone proves nothing: an earlier release could leave one without its chunks.
      if (stored && sha256(await this.chunksOf(stored)) === hash) return hash;
      if (await writeObject(this.requests, { name, hash, content }, stored?.revision ?? 0)) return hash;
    }
  }

  async get(ownerId: string, hash: string): Promise<Uint8Array | undefined> {
    const name = `${ownerId}/${hash}`;
    for (let read: string | undefined; ;) {
      const info = await this.store.info(name);
      if (!info || info.deleted) return undefined;
      if (info.nuid === read) throw new DamagedBlob(`The blob ${name} is damaged`);
      const content = await this.chunksOf(info);
      if (sha256(content) === hash) return content;
      // It may have been put again, or erased, while it was read.
      read = info.nuid;
    }
  }

  /** The store's own reader makes a consumer for each blob, and waits for ever if that one's node dies. */
  private async chunksOf({ bucket, nuid, chunks }: ObjectInfo): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    for (let seq = 1; parts.length < chunks;) {
      const query = { seq, next_by_subj: `$O.${bucket}.C.${nuid}` };
      const chunk = await storedMessage(this.requests, `OBJ_${bucket}`, query);
      if (!chunk) break;
      parts.push(chunk.data);
      seq = chunk.seq + 1;
    }
    const content = new Uint8Array(parts.reduce((bytes, { length }) => bytes + length, 0));
    let offset = 0;
    for (const part of parts) {
      content.set(part, offset);
      offset += part.length;
    }
    return content;
  }
}
