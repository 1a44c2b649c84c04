import { hasEnded, RefusalError, type Mission, type Missions, type PersonRequest } from '#client';

/** Why a mission is no longer followed. After `provider` it stays open, for another day. */
export type Stop = 'ended' | 'done' | 'budget' | 'time' | 'person' | 'stalled' | 'provider';

export interface Attendance {
  /** Time spent waiting for the provider does not count. */
  timeLimitSeconds: number;
  providerWaitSeconds: number;
  signal: AbortSignal;
  isDone?: (mission: Mission) => boolean;
  /** Whether to leave a question unanswered. */
  isFutile?: (request: PersonRequest) => Promise<boolean>;
}

const MOST_REPLIES = 3;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const NOBODY = 'Nobody can answer during this run. Take the most sensible reading of the goal, and go on.';

/** Two countdowns, of which one runs at a time. */
class Clock {
  running: 'time' | 'provider' = 'time';
  readonly alarm = new AbortController();
  private since = Date.now();
  private timer?: NodeJS.Timeout;

  constructor(private readonly leftMs: Record<Clock['running'], number>) {
    this.run('time');
  }

  run(which: Clock['running']): void {
    if (this.alarm.signal.aborted) return;
    this.stop();
    this.leftMs[this.running] -= Date.now() - this.since;
    [this.running, this.since] = [which, Date.now()];
    const left = Math.min(Math.max(this.leftMs[which], 0), LONGEST_TIMER_MS);
    this.timer = setTimeout(() => this.alarm.abort(), left);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}

/** The mission may have moved on since it was seen. */
export function unlessRefused(error: unknown): void {
  if (!(error instanceof RefusalError)) throw error;
}

/** Stands in for the person, who gives no help and allows no risky action. */
export async function attend(missions: Missions, id: string, terms: Attendance): Promise<Stop> {
  const clock = new Clock({
    time: terms.timeLimitSeconds * 1000,
    provider: terms.providerWaitSeconds * 1000,
  });
  const replied = new Set<string>();

  async function react(mission: Mission): Promise<Stop | undefined> {
    if (terms.isDone?.(mission)) return 'done';
    if (hasEnded(mission)) return 'ended';
    const { status, waitingFor, requests, cursor } = mission;
    if (waitingFor === 'budget') return 'budget';
    const [request] = requests;
    if (!request && waitingFor === 'person') return 'stalled';
    const occasion = request?.id ?? (status === 'sleeping' ? cursor : undefined);
    if (occasion === undefined || replied.has(occasion)) return undefined;
    if (request && (await terms.isFutile?.(request))) return 'stalled';
    if (replied.add(occasion).size > MOST_REPLIES) return 'person';
    const sent = !request
      ? missions.resume(id)
      : request.kind === 'action' || request.kind === 'plan'
        ? missions.reject(id, { request: request.id, comment: NOBODY })
        : missions.answer(id, { request: request.id, text: NOBODY });
    await sent.catch(unlessRefused);
    return undefined;
  }

  try {
    const signal = AbortSignal.any([terms.signal, clock.alarm.signal]);
    for await (const mission of missions.watch(id, { signal })) {
      clock.run(mission.waitingFor === 'provider' ? 'provider' : 'time');
      const stop = await react(mission);
      if (stop) return stop;
    }
  } catch (error) {
    if (!clock.alarm.signal.aborted) throw error;
  } finally {
    clock.stop();
  }
  terms.signal.throwIfAborted();
  return clock.running;
}
