import type { Mission, Missions } from '#client';

/** Keeps only a mission's latest state, so that a slow reader, such as a person at a prompt, builds no backlog. */
export class MissionFeed {
  private latest?: Mission;
  private failure?: { error: unknown };
  private wake?: () => void;

  /** It runs until the signal aborts. */
  constructor(missions: Missions, id: string, signal: AbortSignal) {
    const pump = async () => {
      for await (const mission of missions.watch(id, { signal })) {
        this.latest = mission;
        this.wake?.();
      }
    };
    pump().catch((error: unknown) => {
      this.failure = { error };
      this.wake?.();
    });
  }

  /** Resolves once `take` has something new to give, or to throw. Only the latest caller is woken. */
  async changed(): Promise<void> {
    if (!this.latest && !this.failure) await new Promise<void>((resolve) => (this.wake = resolve));
  }

  take(): Mission | undefined {
    if (this.failure) throw this.failure.error;
    const { latest } = this;
    this.latest = undefined;
    return latest;
  }
}
