import { useEffect, useEffectEvent, useState } from 'react';
import type { CombinedError } from 'urql';
import { client, connection, useStream } from '../api';
import { DeskEntries, FollowDesk, type Entry } from './documents';

interface Held {
  version: number;
  busy: boolean;
  /** It may also hold entries from before `first`, which have changed. */
  byNumber: ReadonlyMap<number, Entry>;
  /** Every entry from this one on is there. */
  first: number;
}

function withEntries(held: ReadonlyMap<number, Entry> | undefined, entries: Entry[]): Map<number, Entry> {
  const merged = new Map(held);
  for (const entry of entries)
    if (entry.revision >= (merged.get(entry.number)?.revision ?? 0)) merged.set(entry.number, entry);
  return merged;
}

/** The latest page, and then each change, from the version that it had when a connection was lost. */
export function useEntries(id: string) {
  const [held, setHeld] = useState<Held>();
  const [error, setError] = useState<CombinedError>();
  const { number } = connection.useValue();

  async function load(before?: number) {
    const result = await client.query(DeskEntries, { id, before }, { requestPolicy: 'network-only' });
    const page = result.data?.conversation;
    setError(page ? undefined : result.error);
    if (!page) return;
    const first = page.entries[0]?.number ?? 1;
    setHeld((now) => ({
      ...(now ?? { version: page.version, busy: page.busy }),
      byNumber: withEntries(now?.byNumber, page.entries),
      first: Math.min(first, now?.first ?? first),
    }));
  }
  const loadLatest = useEffectEvent(() => void load());
  const missing = held === undefined;
  useEffect(() => {
    if (missing) loadLatest();
  }, [missing, number]);

  const ended = useStream(FollowDesk, {
    key: missing ? null : id,
    variables: () => ({ id, after: held?.version }),
    onData: ({ conversationUpdates: { version, busy, entries } }) =>
      setHeld((now) => now && { ...now, version, busy, byNumber: withEntries(now.byNumber, entries) }),
  });

  return {
    /** Oldest first. Undefined until the latest page has come. */
    entries:
      held &&
      [...held.byNumber.values()]
        .filter((entry) => entry.number >= held.first)
        .sort((a, b) => a.number - b.number),
    busy: held?.busy ?? false,
    error: error ?? ended,
    /** Present while there is more, or the first page has failed. */
    loadEarlier: held?.first === 1 ? undefined : () => void load(held?.first),
  };
}
