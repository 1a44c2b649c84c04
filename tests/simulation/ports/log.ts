import { createHash } from 'node:crypto';
import { readCommit, stampCommit } from '#domain';
import { Consumer } from './broker.ts';

const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const subjectOf = ({ ownerId, kind, id }) => `${ownerId}.${kind}.${id}`;

/** The event log and its shared feed. Readers get what was parsed from the stored text, never the writer's objects. */
export class Log {
  /** Every stored commit, in order, and the text of each. */
  stored = [];
  texts = [];
  #subjects = new Map();
  #world;
  #feed;

  constructor(world) {
    this.#world = world;
    this.#feed = new Consumer(world, 'commit');
  }

  append(commit, afterSequence) {
    const text = JSON.stringify(stampCommit(commit));
    const kinds = commit.events.map(({ type }) => type);
    return this.#world.network.write(kinds, (writer) => {
      const subject = subjectOf(commit.aggregate);
      const earlier = this.#subjects.get(subject) ?? [];
      if ((earlier.at(-1)?.sequence ?? 0) !== afterSequence) return void this.#world.reach('conflict');
      const place = { sequence: this.stored.length + 1, hash: sha256(text), bytes: Buffer.byteLength(text) };
      const stored = { ...place, commit: readCommit(JSON.parse(text)) };
      this.#subjects.set(subject, [...earlier, stored]);
      this.stored.push(stored);
      this.texts.push(text);
      this.#world.onCommit(stored, writer);
      this.redeliver(stored);
      return { ...place, commit };
    });
  }

  read(aggregate, afterSequence, atMost = Infinity) {
    return this.#world.network.read(() =>
      (this.#subjects.get(subjectOf(aggregate)) ?? [])
        .filter(({ sequence }) => sequence > afterSequence)
        .slice(0, atMost),
    );
  }

  isErased() {
    return this.#world.network.read(() => false);
  }

  share(handle) {
    return this.#feed.serve(Infinity, (stored) => handle(stored).then(() => 'done'));
  }

  redeliver(stored) {
    this.#feed.add(stored.sequence, stored);
  }

  /** Equal for two logs only if they are the same byte for byte. */
  digest() {
    return sha256(this.stored.map(({ hash }) => hash).join());
  }
}

export function blobStore({ network }) {
  const blobs = new Map();
  return {
    put: (owner, content) =>
      network.write(['blob'], () => {
        blobs.set(`${owner}/${sha256(content)}`, content);
        return sha256(content);
      }),
    get: (owner, hash) => network.read(() => blobs.get(`${owner}/${hash}`)),
  };
}
