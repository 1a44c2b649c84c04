import {
  DocumentError,
  MAX_DOCUMENT_BYTES,
  type DocumentReader,
  type ReadDocument,
  type ReadPage,
} from '#core';
import { problemWith } from './file-names.js';
import { CONTENT_LIMITS, MB, megabytes, type ContentLimits } from './limits.js';
import { runJob } from './process/run-job.js';

export interface DocumentReaderOptions extends Partial<ContentLimits> {
  /** For one file. */
  timeoutMs?: number;
  /** For one web page. It follows `timeoutMs` where that is shorter than its own default. */
  pageTimeoutMs?: number;
  /** The resident memory of one parsing process, heap and buffers together. */
  maxMemoryBytes?: number;
}

function checkSize({ length }: Uint8Array): void {
  if (length <= MAX_DOCUMENT_BYTES) return;
  const message = `The file is larger than the limit of ${megabytes(MAX_DOCUMENT_BYTES)}. Split it into smaller files.`;
  throw new DocumentError('tooLarge', message);
}

/** Each call starts a process. The caller decides how many run at once. */
export function createDocumentReader({
  timeoutMs = 300_000,
  pageTimeoutMs = Math.min(timeoutMs, 60_000),
  maxMemoryBytes = 1536 * MB,
  maxUnpackedBytes = CONTENT_LIMITS.maxUnpackedBytes,
  maxCharacters = CONTENT_LIMITS.maxCharacters,
}: DocumentReaderOptions = {}): DocumentReader {
  const limits = { maxUnpackedBytes, maxCharacters };
  return {
    problemWith,

    async read({ name, content, byRow }, { signal, onProgress } = {}) {
      const problem = problemWith(name);
      if (problem) throw new DocumentError('unsupported', problem);
      checkSize(content);
      const read = await runJob(
        { file: { name, content, byRow }, limits },
        { timeoutMs, maxMemoryBytes, signal, onProgress },
      );
      onProgress?.(1);
      return read as ReadDocument;
    },

    async readPage({ url, contentType, content }, { signal } = {}) {
      checkSize(content);
      const options = { timeoutMs: pageTimeoutMs, maxMemoryBytes, signal };
      return (await runJob({ page: { url, contentType, content }, limits }, options)) as ReadPage;
    },
  };
}
