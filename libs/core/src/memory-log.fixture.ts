import { createHash } from 'node:crypto';

export class MemoryLog {
  stored = [];
  /** What becomes of the next appends: `lost` before it is stored, or `unacknowledged` after. */
  mishaps = [];
  reads = 0;
  conflicts = 0;

  async append(commit, afterSequence) {
    const mishap = this.mishaps.shift();
    if (mishap === 'lost') throw new Error('Timed out');
    if ((this.#of(commit.aggregate).at(-1)?.sequence ?? 0) !== afterSequence) return void this.conflicts++;
    const text = JSON.stringify(commit);
    const hash = createHash('sha256').update(text).digest('hex');
    this.stored.push({
      commit: JSON.parse(text),
      sequence: this.stored.length + 1,
      hash,
      bytes: text.length,
    });
    if (mishap === 'unacknowledged') throw new Error('Timed out');
    return this.stored.at(-1);
  }

  async read(aggregate, afterSequence) {
    this.reads += 1;
    return this.#of(aggregate).filter(({ sequence }) => sequence > afterSequence);
  }

  #of({ id }) {
    return this.stored.filter(({ commit }) => commit.aggregate.id === id);
  }
}
