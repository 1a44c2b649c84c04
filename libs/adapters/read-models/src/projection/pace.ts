import { UnreadableCommit, type LogEntry } from '#core';

/** A commit that nobody waits for is shown within this long, or within `SLOWEST_MS` on a machine that is overloaded. */
const USUAL_MS = 250;
const SLOWEST_MS = 1000;
/** A hint may overtake the commit that it is about. */
const HINT_LASTS_MS = 100;
const AWAITED = new Set(['missionEnded', 'requestOpened']);

function isAwaited(entry: LogEntry): boolean {
  if (entry instanceof UnreadableCommit) return true;
  const { aggregate, actor, version, events } = entry.commit;
  if (aggregate.ownerKind !== 'mission') return aggregate.ownerKind !== 'conversation';
  return (actor.kind === 'person' && version > 1) || events.some(({ type }) => AWAITED.has(type));
}

/**
 * When the next transaction is due. A large one costs much less for each commit, since a mission's and a thread's
 * documents are written once in each, so commits gather unless someone waits for them.
 */
export class Pace {
  private lastEnd = 0;
  private restMs = 0;
  private nextHurried = 0;
  private hintedUntil = 0;
  private awaited = false;

  note(entry: LogEntry): void {
    this.awaited ||= isAwaited(entry);
  }

  hint(): void {
    this.awaited = true;
    this.hintedUntil = performance.now() + HINT_LASTS_MS;
  }

  /** For a batch whose first commit came in at `since`. */
  dueAt(since: number): number {
    const usual = Math.max(since + USUAL_MS, this.lastEnd + this.restMs);
    return this.awaited || since < this.hintedUntil ? Math.min(usual, this.nextHurried) : usual;
  }

  /** However many wait, their transactions take a third of the time at most. */
  async time(transaction: () => Promise<void>): Promise<void> {
    const start = performance.now();
    const hurried = this.awaited || start < this.hintedUntil;
    this.awaited = false;
    await transaction();
    this.lastEnd = performance.now();
    const took = this.lastEnd - start;
    this.restMs = Math.min(SLOWEST_MS, 5 * took);
    if (hurried) this.nextHurried = this.lastEnd + Math.min(USUAL_MS, 2 * took);
  }
}
