import { maskEvents, type Masker } from '#domain';
import { overriding } from './overriding.js';
import type { Blobs } from './ports/blobs.js';
import type { EventLog } from './ports/event-log.js';

/** Masks before a commit is hashed, and a handler folds what was stored, so every reader agrees with the writer. */
export function maskingLog(log: EventLog, masker: Masker): EventLog {
  return overriding(log, {
    append: (commit, after) => log.append({ ...commit, events: maskEvents(commit.events, masker) }, after),
  });
}

/** For a writer of nothing but text. */
export function maskingBlobs(blobs: Blobs, masker: Masker): Blobs {
  return overriding(blobs, {
    put: (owner, content) => blobs.put(owner, Buffer.from(masker.mask(Buffer.from(content).toString()))),
  });
}
