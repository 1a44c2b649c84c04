/** Remembers that something has happened, but not what or how often, so it holds no backlog. */
export class Bell {
  private rung = false;
  private wake?: () => void;

  constructor(readonly signal: AbortSignal) {
    signal.addEventListener('abort', this.ring, { once: true });
  }

  readonly ring = (): void => {
    this.rung = true;
    this.wake?.();
  };

  /** True once it has rung since the last wait, and false once the signal has aborted. */
  async wait(): Promise<boolean> {
    if (!this.rung && !this.signal.aborted) await new Promise<void>((resolve) => (this.wake = resolve));
    this.rung = false;
    return !this.signal.aborted;
  }
}
