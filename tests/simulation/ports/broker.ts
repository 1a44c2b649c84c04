import { currentProcess } from '../machine/scheduler.ts';

const LEASE_MS = 6000;
const LATER_MS = 2000;

/**
 * A JetStream consumer: each message goes to one of those who serve it, at least once and in no fixed order. It goes
 * to another when its holder falls silent, and an acknowledgement deletes it whoever sends that.
 */
export class Consumer {
  #world;
  #name;
  #messages = new Map();
  #servers = [];

  constructor(world, name) {
    this.#world = world;
    this.#name = name;
  }

  /** Adding what it still holds changes nothing. */
  add(key, body) {
    if (this.#messages.has(key)) return;
    const message = { key, body, deliveries: 0 };
    this.#messages.set(key, message);
    this.#offer(message, 0);
  }

  /** Gives a function that drains it. */
  serve(slots, run) {
    const server = { process: currentProcess(), slots, run, held: new Map(), stop: new AbortController() };
    this.#servers = [...this.#servers.filter(({ process }) => !process.dead), server];
    return () => {
      server.stop.abort();
      return Promise.all([...server.held.values()].map(({ finished }) => finished));
    };
  }

  #offer(message, ms) {
    const world = this.#world;
    const { dice, weather, network } = world;
    const late = dice.percent(weather.faults);
    if (late) world.reach(`late ${this.#name}`);
    this.#next(message, ms + (late ? dice.between(500, 20_000) : network.latency()), () =>
      this.#deliver(message),
    );
  }

  #next(message, ms, action) {
    if (message.next) message.next.cancelled = true;
    message.next = this.#world.scheduler.after(ms, undefined, action);
  }

  #deliver(message) {
    const world = this.#world;
    const { dice, weather, network, scheduler } = world;
    const server = dice.pick(
      this.#servers.filter(
        ({ process, held, slots, stop }) =>
          network.reaches(process) && !stop.signal.aborted && held.size < slots,
      ),
    );
    if (!server) return this.#offer(message, 500);
    const deliveries = ++message.deliveries;
    scheduler.after(network.latency(), server.process, () => this.#take(server, message, deliveries));
    const watch = () => {
      if (network.hears(server.process) && server.held.has(message.key)) this.#next(message, LEASE_MS, watch);
      else this.#deliver(message);
    };
    if (!dice.percent(weather.faults * (this.#name === 'order' ? 5 : 1)))
      return this.#next(message, LEASE_MS, watch);
    // As after a restart of the server: its holder is alive and well, and now has a rival.
    world.reach(`duplicate ${this.#name}`);
    this.#next(message, dice.below(1500), () => this.#deliver(message));
  }

  #take({ held, run, stop }, message, deliveries) {
    const { key, body } = message;
    if (held.has(key)) return void (held.get(key).message = message);
    const work = { message };
    held.set(key, work);
    work.finished = run(body, { deliveries, draining: stop.signal })
      .catch((error) => {
        this.#world.caught(error);
        return 'later';
      })
      .then((result) => {
        held.delete(key);
        if (result === 'lost') return;
        const answer = this.#world.network.write([`${this.#name} ack`], () =>
          this.#settle(work.message, result),
        );
        answer.catch(() => undefined);
      });
  }

  #settle(message, result) {
    if (this.#messages.get(message.key) !== message) return;
    if (result !== 'done') return this.#offer(message, result.afterMs ?? (result === 'later' ? LATER_MS : 0));
    message.next.cancelled = true;
    this.#messages.delete(message.key);
  }
}

export function workQueue(world) {
  const queues = new Map();
  const named = (name) => queues.get(name) ?? queues.set(name, new Consumer(world, 'order')).get(name);
  return {
    publish: (queue, order) =>
      world.network.write(['order'], () => named(queue).add(JSON.stringify(order), order)),
    serve: (queue, slots, run) => named(queue).serve(slots, run),
  };
}
