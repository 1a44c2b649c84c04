import { setTimeout as delay } from 'node:timers/promises';
import type { TestStack } from '#testing';
import type { Draw } from './draw.ts';

export const VICTIMS = ['gateway', 'leader', 'worker', 'verifier', 'memory', 'nats', 'mongodb', 'temporal'];
export const HARMS = ['kill', 'short freeze', 'long freeze'] as const;

export interface Fault {
  victim: string;
  harm: (typeof HARMS)[number];
  frozenMs: number;
  /** The wait before it. Faults overlap where this is short. */
  afterMs: number;
  /** Picks among the victim's copies. */
  copy: number;
}

/** Dealt from shuffled decks, so that every 24 faults do each harm to each process. */
export function planFaults(draw: Draw, count: number, leaseMs: number, gapMs: number): Fault[] {
  const deck = VICTIMS.flatMap((victim) => HARMS.map((harm) => ({ victim, harm })));
  const shuffled = (round: number) =>
    deck
      .map((card, index) => ({ card, place: draw('deck', round, index) }))
      .sort((a, b) => a.place - b.place)
      .map(({ card }) => card);
  return Array.from({ length: count }, (_, index) => {
    const { victim, harm } = shuffled(Math.floor(index / deck.length))[index % deck.length]!;
    const length = draw('length', index);
    const leases = { kill: 0, 'short freeze': 0.05 + 0.6 * length, 'long freeze': 1.2 + 2.8 * length ** 4 };
    const afterMs = 2 * gapMs * draw('gap', index);
    return { victim, harm, frozenMs: leases[harm] * leaseMs, afterMs, copy: draw('copy', index) };
  });
}

/** Signals processes that the stack lists as its own, and no others. */
export class Saboteur {
  private readonly stack: TestStack;
  private readonly frozen = new Map<number, Promise<void>>();
  private readonly ending = new AbortController();

  constructor(stack: TestStack) {
    this.stack = stack;
  }

  /** Waits until the victim has a process that is not frozen already. */
  async strike({ victim, harm, frozenMs, copy }: Omit<Fault, 'afterMs'>) {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await delay(50)) {
      this.ending.signal.throwIfAborted();
      const copies = this.stack.ps().filter(({ name, pid }) => name === victim && !this.frozen.has(pid));
      const pid = copies[Math.floor(copy * copies.length)]?.pid;
      if (pid === undefined || !this.signal(pid, harm === 'kill' ? 'SIGKILL' : 'SIGSTOP')) continue;
      if (harm !== 'kill') this.frozen.set(pid, this.thaw(pid, frozenMs));
      return;
    }
    throw new Error(`${victim} was not started again.`);
  }

  async allThawed() {
    await Promise.all(this.frozen.values());
  }

  async end() {
    this.ending.abort();
    await this.allThawed();
  }

  private async thaw(pid: number, afterMs: number) {
    await delay(afterMs, undefined, this.ending).catch(() => undefined);
    this.signal(pid, 'SIGCONT');
    this.frozen.delete(pid);
  }

  private signal(pid: number, signal: NodeJS.Signals) {
    try {
      return this.stack.ps().some((child) => child.pid === pid) && process.kill(pid, signal);
    } catch {
      return false; // It has just ended.
    }
  }
}
