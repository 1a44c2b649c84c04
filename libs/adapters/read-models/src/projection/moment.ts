import type { StoredCommit } from '#core';
import type { Actor } from '#domain';
import { keyOf } from '../collections.js';
import type { Changes } from './changes.js';

const padded = (value: number, digits: number): string => String(value).padStart(digits, '0');

/** One commit, while it is being projected. */
export class Moment {
  readonly owner: string;
  readonly at: Date;
  readonly actor: Actor;
  private added = 0;

  constructor(
    readonly stored: StoredCommit,
    readonly changes: Changes,
  ) {
    this.owner = stored.commit.aggregate.ownerId;
    this.at = new Date(stored.commit.at);
    this.actor = stored.commit.actor;
  }

  nextOrder(): string {
    return `${padded(this.stored.sequence, 16)}.${padded(this.added++, 6)}`;
  }

  key(...parts: (string | number)[]): string {
    return keyOf(this.owner, ...parts);
  }

  /** What every new document of a mission starts with. */
  head(...parts: (string | number)[]): { _id: string; mission: string; order: string } {
    return { _id: this.key(...parts), mission: this.owner, order: this.nextOrder() };
  }

  /** For a message that the log gives no id. It does not depend on the sequence, which an import renumbers. */
  messageId(eventIndex: number): string {
    const { aggregate, version } = this.stored.commit;
    return `${aggregate.id}.${version}.${eventIndex}`;
  }
}
