import { hash as hashOf } from 'node:crypto';
import type { ObjectStore } from '@nats-io/obj';
import type { Blobs } from '#core';
import { Erased } from '#domain';

export function sha256(content: Uint8Array): string {
  return hashOf('sha256', content);
}

export class DamagedBlob extends Error {}

export class ObjectStoreBlobs implements Blobs {
  constructor(
    private readonly store: ObjectStore,
    private readonly isErased: (ownerId: string) => Promise<boolean> = () => Promise.resolve(false),
  ) {}

  async put(ownerId: string, content: Uint8Array): Promise<string> {
    const hash = sha256(content);
    const name = `${ownerId}/${hash}`;
    const [stored, erased] = await Promise.all([this.store.info(name), this.isErased(ownerId)]);
    if (erased) throw new Erased(ownerId);
    // Putting it again would purge the chunks from under someone who is reading the first copy.
    if (!stored) await this.store.putBlob({ name }, content);
    return hash;
  }

  async get(ownerId: string, hash: string): Promise<Uint8Array | undefined> {
    const content = await this.store.getBlob(`${ownerId}/${hash}`);
    if (content && sha256(content) !== hash) throw new DamagedBlob(`The blob ${ownerId}/${hash} is damaged`);
    return content ?? undefined;
  }
}
