import { startService } from './services.ts';

const SERVICES = [
  'gateway',
  'gateway',
  'leader',
  'leader',
  'worker',
  'worker',
  'verifier',
  'verifier',
  'memory',
];

/** The processes of a stack, and the supervisor that replaces those that end. */
export class Cluster {
  processes = [];
  #world;
  #started = 0;

  constructor(world) {
    this.#world = world;
  }

  start() {
    for (const service of SERVICES) this.#launch(service, 0);
  }

  kill(process) {
    if (process.dead) return;
    const { dice } = this.#world;
    process.dead = true;
    this.processes = this.processes.filter((other) => other !== process);
    this.#world.trace(`${process.name} ends`);
    this.#launch(process.service, dice.between(100, 8000));
  }

  /** Mostly for longer than a lease, so that it wakes to find its work in other hands. */
  freeze(process) {
    const ms = this.#world.dice.between(2000, 25_000);
    this.#trouble(process, 'frozenUntil', ms);
  }

  /** One of the faults that come at any moment, and not at a write. */
  strike() {
    const world = this.#world;
    const { dice, scheduler, network } = world;
    const victim = dice.pick(this.processes);
    if (!victim) return;
    const faults = {
      'kill -9': () => this.kill(victim),
      'kill -9 of all': () => this.processes.forEach((process) => this.kill(process)),
      SIGSTOP: () => this.freeze(victim),
      SIGTERM: () =>
        scheduler.after(0, victim, async () => {
          await Promise.all(victim.drains.splice(0).map((drain) => drain()));
          this.kill(victim);
        }),
      // It goes on working, and on calling models, while its leases run out.
      partition: () => this.#trouble(victim, 'cutUntil', dice.between(3000, 30_000)),
      outage: () => (network.downUntil = scheduler.now + dice.between(1000, 30_000)),
    };
    const name = dice.pick([...Object.keys(faults), 'kill -9', 'SIGSTOP', 'SIGTERM', 'partition']);
    world.reach(name);
    faults[name]();
  }

  #trouble(process, field, ms) {
    const until = this.#world.scheduler.now + ms;
    this.#world.trace(`${process.name}: ${field} ${ms} ms from now`);
    process[field] = Math.max(process[field], until);
    process.troubledUntil = Math.max(process.troubledUntil, until);
  }

  #launch(service, ms) {
    const name = `${service}-${++this.#started}`;
    const process = { name, service, dead: false, drains: [] };
    Object.assign(process, { frozenUntil: 0, cutUntil: 0, troubledUntil: 0, misledAt: 0 });
    this.#world.scheduler.after(ms, process, () => {
      this.processes.push(process);
      startService(this.#world, process);
    });
  }
}
