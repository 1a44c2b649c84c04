import { setTimeout as delay } from 'node:timers/promises';
import { onceThereIsRoom } from './full-disk.js';
import { overriding } from './overriding.js';
import type { Bus } from './ports/bus.js';
import type { Logger } from './ports/logger.js';

/** Long enough to sit out a restart of the log's server. */
const PATIENCE_MS = 20_000;
const RETRY_MS = 250;
/** The NATS client's errors for a server that is gone, frozen or still starting. */
const OUTAGES = ['TimeoutError', 'RequestError', 'NoResponders', 'JetStreamNotEnabled', 'ConnectionError'];

export const isOutage = (error: unknown): boolean =>
  error instanceof Error && !(error instanceof DOMException) && OUTAGES.includes(error.name);

async function throughOutage<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || Date.now() > deadline) throw error;
    }
    await delay(RETRY_MS);
  }
}

/**
 * Waits for room on a full disk, and sits out a short outage, as the command handler does for an append. A runner
 * that gave up would drop a reply that is paid for, or the files of a command that cannot be run again.
 */
export function patientBus(bus: Bus, logger: Logger): Bus {
  const { log, blobs } = bus;
  return overriding(bus, {
    log: overriding(log, {
      append: (...args) => onceThereIsRoom(() => log.append(...args), logger),
      read: (...args) => throughOutage(() => log.read(...args)),
    }),
    blobs: overriding(blobs, {
      put: (...args) => onceThereIsRoom(() => throughOutage(() => blobs.put(...args)), logger),
      get: (...args) => throughOutage(() => blobs.get(...args)),
    }),
  });
}
