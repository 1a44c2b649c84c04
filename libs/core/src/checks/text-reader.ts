import { DocumentError } from '../ports/documents.js';
import { PublishingError, type Publisher } from '../publishing/index.js';
import type { TextOf } from '../research/index.js';

/** Reads final files for the check of citations. A file that cannot be opened is the work's fault, not the machine's. */
export function textReader(publisher: Publisher): TextOf {
  return (file) =>
    publisher.textOf(file).catch((error: unknown) => {
      throw error instanceof PublishingError ? new DocumentError('damaged', error.message) : error;
    });
}
