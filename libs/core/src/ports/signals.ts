import type { ModelDelta } from './models.js';

export interface ThreadDelta extends ModelDelta {
  thread: string;
}

/** Hints between processes. They are not stored and may be lost, so nothing depends on one. */
export interface Signals {
  /** Tells a thread's runner to look at the log now. */
  nudge(mission: string, thread: string): void;
  /** While it lasts, the runner hears nudges and answers `isAttended`. Gives a function that ends it. */
  attend(mission: string, thread: string, onNudge: () => void): () => void;
  isAttended(mission: string, thread: string): Promise<boolean>;
  sendDelta(mission: string, delta: ThreadDelta): void;
  onDelta(mission: string, listener: (delta: ThreadDelta) => void): () => void;
  /** Tells every runner to leave a provider alone until then. */
  sendCoolDown(provider: string, until: number): void;
  onCoolDown(listener: (provider: string, until: number) => void): () => void;
  /** Tells the projectors that a query waits for them. */
  hurry(): void;
  onHurry(listener: () => void): () => void;
}
