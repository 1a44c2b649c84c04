/** Long-running work of which there is one at a time. Asking for the same again changes nothing. */
export class Duty {
  private current?: { name: string; stop: AbortController };
  private working: Promise<void> = Promise.resolve();

  /** The work before it is told to stop, and has ended before this begins. It must not reject. */
  take(name: string, work: (signal: AbortSignal) => Promise<void>): void {
    if (name === this.current?.name) return;
    this.current?.stop.abort();
    const stop = new AbortController();
    this.current = { name, stop };
    this.working = this.working.then(() => work(stop.signal));
  }

  drop(): Promise<void> {
    this.current?.stop.abort();
    this.current = undefined;
    return this.working;
  }
}
