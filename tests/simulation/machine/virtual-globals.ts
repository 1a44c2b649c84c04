// Gives the product the run's clock and dice in place of Node's, so that it needs no seam of its own for them.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { currentProcess } from './scheduler.ts';

let world;
export const currentWorld = () => world;

function timer(action, ms = 0, repeats = false) {
  const { scheduler } = world;
  const owner = currentProcess();
  const handle = { ref: () => handle, unref: () => handle, event: undefined };
  const arm = () => {
    handle.event = scheduler.after(Math.max(ms, 0), owner, () => {
      if (repeats) arm();
      action();
    });
  };
  arm();
  return handle;
}

function clear(handle) {
  if (handle) handle.event.cancelled = true;
}

function delay(ms, value?, { signal } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clear(handle);
      reject(signal.reason);
    };
    const handle = timer(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }, ms);
    signal?.addEventListener('abort', abort, { once: true });
  });
}

function install() {
  Object.assign(globalThis, {
    Date: class extends Date {
      static now = () => world.scheduler.now;
      constructor(...given) {
        super(...(given.length > 0 ? given : [world.scheduler.now]));
      }
    },
    setTimeout: (action, ms) => timer(action, ms),
    setInterval: (action, ms) => timer(action, ms, true),
    setImmediate: (action) => timer(action),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  });
  Object.assign(timers, { setTimeout: delay, setImmediate: () => delay(0) });
  AbortSignal.timeout = (ms) => {
    const controller = new AbortController();
    timer(() => controller.abort(new DOMException('The time is up', 'TimeoutError')), ms);
    return controller.signal;
  };
  performance.now = () => world.scheduler.now;
  Math.random = () => world.dice.fraction();
  crypto.randomUUID = () => `00000000-0000-4000-8000-${String(world.serial()).padStart(12, '0')}`;
  syncBuiltinESMExports();
}

/** There is no way back, so the simulation has a Node process to itself, and makes one run at a time. */
export function enter(next) {
  if (!world) install();
  world = next;
}
