import { headers, type MsgHdrs } from '@nats-io/transport-node';
import type { CopyMark } from '#core';
import { copyMarkOf, type LogMessage } from './commit-codec.js';

/** A header, since an import may not change a stored byte. */
export function marked(mark: CopyMark | undefined): MsgHdrs {
  const all = headers();
  if (mark) all.set('Musterlog-Copy', mark);
  return all;
}

export function markOf(message: LogMessage): CopyMark | undefined {
  const mark = copyMarkOf(message);
  return mark === 'open' || mark === 'done' ? mark : undefined;
}
