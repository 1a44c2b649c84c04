import type { PersonEntry } from './conversation.js';
import { slashCommand } from './instruction.js';

const MOST = { files: 20, bytes: 500 * 1024 ** 2 };

/** The blobs, by name, that a mission gets from these messages: the latest that fit, since the last "/forget". */
export function sharedFiles(entries: PersonEntry[]): Map<string, string> {
  const since = entries.findLastIndex(({ text }) => slashCommand(text)?.name === 'forget') + 1;
  const shared = new Map<string, string>();
  let total = 0;
  for (const { name, blob, bytes = 0 } of entries
    .slice(since)
    .flatMap(({ files }) => files)
    .reverse()) {
    if (blob === undefined || shared.has(name)) continue;
    if (shared.size === MOST.files || (total += bytes) > MOST.bytes) break;
    shared.set(name, blob);
  }
  return new Map([...shared].reverse());
}
