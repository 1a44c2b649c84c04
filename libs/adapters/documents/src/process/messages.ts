import type { DocumentError, FileToRead, ReadDocument, ReadPage } from '#core';
import type { Passage } from '#domain';
import type { ContentLimits } from '../limits.js';
import type { FetchedPage } from '../parse-page.js';

export type Job = { limits: ContentLimits } & ({ file: FileToRead } | { page: FetchedPage });

/** Passages travel in batches, so that the service is never held up by one large message. */
export type Report =
  | { kind: 'progress'; fraction: number }
  | { kind: 'passages'; passages: Passage[] }
  | { kind: 'done'; result: Omit<ReadDocument, 'passages'> | ReadPage }
  | { kind: 'refused'; code: DocumentError['code']; message: string };

/** What the watchdog writes to standard error before it ends the process. V8 uses the same words for a full heap. */
export const OUT_OF_MEMORY = 'out of memory';
