import { AsyncLocalStorage } from 'node:async_hooks';

const realImmediate = setImmediate;
const running = new AsyncLocalStorage();
const precedes = (a, b) => a.time < b.time || (a.time === b.time && a.order < b.order);

/** The simulated process whose code is running. Undefined in a server, a model or the person. */
export const currentProcess = () => running.getStore();

/**
 * A virtual clock, and all that is due on it. Each event belongs to a process or to none: a dead process
 * never sees its events, and a frozen one sees them when it thaws.
 */
export class Scheduler {
  now = Date.UTC(2027, 0, 1);
  #heap = [];
  #added = 0;

  /** Gives the event, which is called off by setting its `cancelled`. */
  after(ms, owner, action) {
    const event = { time: this.now + Math.ceil(ms), order: this.#added++, owner, action, cancelled: false };
    this.#push(event);
    return event;
  }

  /** For the simulation's own players. */
  sleep(ms) {
    return new Promise((resolve) => this.after(ms, currentProcess(), resolve));
  }

  /** Runs one event at a time, with all the promises that it settles, until none is left or `stop` says so. */
  async run(stop) {
    while (this.#heap.length > 0 && !stop()) {
      const event = this.#pop();
      const { owner } = event;
      if (event.cancelled || owner?.dead) continue;
      if (owner?.frozenUntil > event.time) {
        event.time = owner.frozenUntil;
        this.#push(event);
        continue;
      }
      this.now = event.time;
      running.run(owner, event.action);
      await new Promise(realImmediate);
    }
  }

  #push(event) {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && precedes(event, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = event;
  }

  #pop() {
    const heap = this.#heap;
    const [first] = heap;
    const last = heap.pop();
    if (heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child += 1;
      if (!precedes(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first;
  }
}
