import type { ContentLimits } from '../limits.js';
import type { Writer } from '../passages/writer.js';

/** What every format's `read` is given. */
export interface Source {
  bytes: Buffer;
  writer: Writer;
  limits: ContentLimits;
  warn: (warning: string) => void;
  progress: (fraction: number) => void;
}
