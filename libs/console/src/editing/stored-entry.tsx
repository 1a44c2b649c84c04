import { useState, type ReactNode } from 'react';
import type { Live } from '../api';
import { NotFound } from '../frame/dead-ends';
import { Loaded, Page } from '../ui';

interface Props<Entry> {
  live: Live<unknown>;
  /** What the query says: undefined until it has answered, and null for no such entry. */
  entry: Entry | null | undefined;
  children: (entry: Entry | null) => ReactNode;
}

/** An entry that is deleted while it is open is given as null, so that its editor stays, with the edits in it. */
export function StoredEntry<Entry>({ live, entry: answer, children }: Props<Entry>) {
  const entry = useEntry(live, answer);
  const [seen, setSeen] = useState(false);
  if (entry && !seen) setSeen(true);
  if (entry === undefined)
    return (
      <Page width="narrow">
        <Loaded live={{ ...live, data: undefined }}>{() => null}</Loaded>
      </Page>
    );
  return entry === null && !seen ? <NotFound /> : children(entry);
}

/** A field that failed is null too, and that must not pass for a deletion. */
function useEntry<Entry>(live: Live<unknown>, entry: Entry | null | undefined): Entry | null | undefined {
  const [last, keep] = useState<Entry | null>();
  const sound = entry !== undefined && (entry !== null || !live.error);
  if (sound && entry !== last) keep(entry);
  return sound ? entry : last;
}
