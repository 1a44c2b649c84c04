import { createStore, messageOf, newKey, sendToGateway } from '../api';

const MOST_BYTES = 100 * 2 ** 20;

/** Whose files they are. */
export type Owner = { team: string } | { mission: string };

export interface Shelf {
  /** Where files are sent. `start` is the idempotency key of a mission that is yet to start. */
  to: Owner | { start: string };
  /** Where they are found. Such a mission has no id before its first file. */
  owner: Owner | undefined;
  onStored?: (mission: string | undefined) => void;
}

export interface Upload {
  key: string;
  shelf: string;
  name: string;
  progress: number;
  problem?: string;
  control: AbortController;
}

/** They go on while the person is elsewhere in the console. */
const uploads = createStore<Upload[]>([]);
/** One at a time, so that the browser has connections left for everything else. */
let queue = Promise.resolve();

export const queryOf = (parameters: Record<string, string>): string =>
  new URLSearchParams(parameters).toString();

export const useUploads = ({ to }: Shelf): Upload[] =>
  uploads.useValue().filter(({ shelf }) => shelf === queryOf(to));

export function dismiss({ key, control }: Upload): void {
  control.abort();
  uploads.set(uploads.get().filter((other) => other.key !== key));
}

/** It takes the place of an earlier failure of the same name. */
export function announce({ to }: Shelf, name: string, problem?: string): Upload {
  const shelf = queryOf(to);
  const added = { key: newKey(), shelf, name, progress: 0, problem, control: new AbortController() };
  const others = uploads
    .get()
    .filter((other) => !other.problem || other.shelf !== shelf || other.name !== name);
  uploads.set([...others, added]);
  return added;
}

export function upload(shelf: Shelf, file: File): void {
  const { name, size } = file;
  const entry = announce(
    shelf,
    name,
    size > MOST_BYTES ? 'It is over 100 MB, the limit for one file. Split it.' : undefined,
  );
  if (entry.problem) return;
  const change = (changes: Partial<Upload>) =>
    uploads.set(uploads.get().map((other) => (other.key === entry.key ? { ...other, ...changes } : other)));
  queue = queue.then(async () => {
    try {
      const stored = await sendToGateway(`/knowledge?${queryOf({ ...shelf.to, name })}`, file, {
        signal: entry.control.signal,
        onProgress: (progress) => change({ progress }),
      });
      shelf.onStored?.((stored as { mission?: string }).mission);
      dismiss(entry);
    } catch (error) {
      change({ problem: messageOf(error) });
    }
  });
}
