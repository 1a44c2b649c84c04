import { currentProcess } from './scheduler.ts';

const TIMEOUT_MS = 5000;
const WRITE_FAULTS = ['crash before', 'crash after', 'freeze', 'lost request', 'lost ack', 'late write'];

/** What the simulation did to a call. Any other error that a service meets is the product's own. */
export class Injected extends Error {
  name = 'TimeoutError';
}

/** Carries each call of a process to a server and back, and is where most faults strike. */
export class Network {
  /** Who made each write so far, and of what. */
  writes = [];
  /** No server answers until then. */
  downUntil = 0;
  #world;

  constructor(world) {
    this.#world = world;
  }

  reaches(process) {
    const { now } = this.#world.scheduler;
    return !process.dead && now >= process.cutUntil && now >= this.downUntil;
  }

  hears(process) {
    return this.reaches(process) && this.#world.scheduler.now >= process.frozenUntil;
  }

  latency() {
    const { dice, weather } = this.#world;
    return dice.percent(weather.slow) ? dice.between(20, 400) : dice.below(4);
  }

  read(serve) {
    const { dice, weather } = this.#world;
    const process = currentProcess();
    const asked = Date.now();
    const answer = this.#carry(serve, dice.percent(weather.faults / 3) ? 'lost request' : undefined);
    return answer.finally(() => {
      // What it has just been told may be long out of date, and no runner can know.
      if (Date.now() - asked > 1000) process.misledAt = Date.now();
    });
  }

  /** `kinds` name the write in the record of what the seeds have reached. */
  write(kinds, serve) {
    const world = this.#world;
    const { dice, weather, crashAt } = world;
    if (currentProcess().dead) return new Promise(() => undefined);
    const number = this.writes.push(`${currentProcess().service} ${kinds.join()}`);
    const planned = number === crashAt?.write ? crashAt.fault : undefined;
    const fault = planned ?? (dice.percent(weather.faults) ? dice.pick(WRITE_FAULTS) : undefined);
    if (fault) world.reach(fault, ...kinds.map((kind) => `${fault} ${kind}`));
    if (fault === 'crash before') world.cluster.kill(currentProcess());
    if (fault === 'freeze') world.cluster.freeze(currentProcess());
    return this.#carry(serve, fault);
  }

  #carry(serve, fault) {
    const { scheduler, dice, cluster } = this.#world;
    const process = currentProcess();
    return new Promise((resolve, reject) => {
      const lost = fault === 'lost request' || !this.reaches(process);
      const unanswered = lost || fault === 'lost ack' || fault === 'late write';
      if (unanswered) {
        process.troubledUntil = Math.max(process.troubledUntil, scheduler.now + TIMEOUT_MS);
        scheduler.after(TIMEOUT_MS, process, () => reject(new Injected('No answer came')));
      }
      if (lost) return;
      scheduler.after(fault === 'late write' ? dice.between(4000, 15_000) : this.latency(), undefined, () => {
        const answer = serve(process);
        if (fault === 'crash after') cluster.kill(process);
        if (!unanswered) scheduler.after(this.latency(), process, () => resolve(answer));
      });
    });
  }
}
