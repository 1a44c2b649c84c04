import { refuse, type AggregateRef } from '#domain';
import type { LogArchive } from '../ports/log-archive.js';

/** Appends one mission's history in its order. What an earlier try has stored is passed over. */
export class CommitCopier {
  private readonly sequences = new Map<string, number>();

  /** @param clash What to say if the log holds another history under the mission's id. */
  constructor(
    private readonly archive: LogArchive,
    private readonly clash: string,
  ) {}

  async copy(ref: AggregateRef, data: Uint8Array): Promise<void> {
    const name = `${ref.kind}/${ref.id}`;
    const mark = ref.kind === 'mission' ? 'open' : 'done';
    const sequence = await this.archive.append(ref, data, this.sequences.get(name) ?? 0, mark);
    this.sequences.set(name, sequence ?? refuse('conflict', this.clash));
  }
}
