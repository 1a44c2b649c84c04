/**
 * Aborts with its turn, or when its time is up. Unlike `AbortSignal.timeout`, it can be ended, so the timers of a busy
 * runner's finished steps do not pile up.
 */
export class TimeLimit {
  reached = false;
  private readonly controller = new AbortController();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly turn: AbortSignal,
    seconds: number,
  ) {
    this.timer = setTimeout(() => {
      this.reached = true;
      this.controller.abort(new DOMException('The step has run out of time.', 'TimeoutError'));
    }, seconds * 1000).unref();
    if (turn.aborted) this.follow();
    turn.addEventListener('abort', this.follow);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  readonly end = (): void => {
    clearTimeout(this.timer);
    this.turn.removeEventListener('abort', this.follow);
  };

  private readonly follow = (): void => this.controller.abort(this.turn.reason);
}
