import { createHash } from 'node:crypto';
import type { ObjectStore } from '@nats-io/obj';
import type { Blobs } from '#core';

export function sha256(content: Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export class ObjectStoreBlobs implements Blobs {
  constructor(private readonly store: ObjectStore) {}

  async put(ownerId: string, content: Uint8Array): Promise<string> {
    const hash = sha256(content);
    const name = `${ownerId}/${hash}`;
    // Putting it again would purge the chunks from under someone who is reading the first copy.
    if (!(await this.store.info(name))) await this.store.putBlob({ name }, content);
    return hash;
  }

  async get(ownerId: string, hash: string): Promise<Uint8Array | undefined> {
    const content = await this.store.getBlob(`${ownerId}/${hash}`);
    if (content && sha256(content) !== hash) throw new Error(`The blob ${ownerId}/${hash} is damaged`);
    return content ?? undefined;
  }
}
