import type { Passage } from '#domain';

export const MAX_DOCUMENT_BYTES = 100 * 1024 * 1024;

/** The file is at fault, and the message names the cause. Any other error is the machine's, and is tried again. */
export class DocumentError extends Error {
  constructor(
    readonly code:
      'unsupported' | 'encrypted' | 'damaged' | 'scanned' | 'empty' | 'ambiguous' | 'tooLarge' | 'tooSlow',
    message: string,
  ) {
    super(message);
  }
}

export interface FileToRead {
  name: string;
  content: Uint8Array;
  /** One passage for each row of its tables, and none for anything else. */
  byRow?: boolean;
}

export interface ReadDocument {
  /** In lower case, such as `pdf` or `xlsx`. */
  format: string;
  /** In reading order, and the same every time for the same bytes. */
  passages: Passage[];
  /** What a person should know was left out, such as pages that are only images. */
  warnings: string[];
}

export interface ReadPage {
  title: string;
  /** The page's main content, as plain text in paragraphs. */
  text: string;
  /** ISO 8601, where the page states when it was published or last changed. */
  publishedAt?: string;
  /** The address that the page names as its original. */
  canonicalUrl?: string;
}

/** Parses in a process of its own, under caps on time and memory. Throws `DocumentError`. */
export interface DocumentReader {
  /** Why no file of this name could be read, without looking at it. */
  problemWith(name: string): string | undefined;
  read(
    file: FileToRead,
    options?: { signal?: AbortSignal; onProgress?: (fraction: number) => void },
  ): Promise<ReadDocument>;
  /** A page from the web: HTML, PDF or plain text. `contentType` is the header as it came. */
  readPage(
    page: { url: string; contentType: string; content: Uint8Array },
    options?: { signal?: AbortSignal },
  ): Promise<ReadPage>;
}
