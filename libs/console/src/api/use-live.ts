import type { TadaDocumentNode } from 'gql.tada';
import { useEffect, useRef, useState } from 'react';
import { useQuery, type AnyVariables, type CombinedError } from 'urql';
import { graphql } from './graphql';
import { isPassing } from './problems';
import { createStore } from './store';
import { useStream } from './use-stream';

const RETRY_MS = 3000;

const DataChanged = graphql(`
  subscription DataChanged {
    dataChanged
  }
`);

const revision = createStore(0);

/** One subscription serves every live query. It also speaks when it is made, which is what catches up after a gap. */
export function useRevisions(): void {
  useStream(DataChanged, { key: '', variables: () => ({}), onData: () => revision.set(revision.get() + 1) });
}

export interface Live<Data> {
  /** Stays while a newer answer is on its way, and when asking again has failed. */
  data: Data | undefined;
  error: CombinedError | undefined;
  /** `data` may be from an earlier visit, and a newer answer is on its way. */
  stale?: boolean;
  reload: () => void;
}

/** A query that is asked again whenever anything has changed, with at most one request out at a time. `once` ignores changes. */
export function useLive<Data, Variables extends AnyVariables>(
  query: TadaDocumentNode<Data, Variables>,
  variables: Variables,
  { pause = false, once = false } = {},
): Live<Data> {
  const [{ data, error, fetching, stale }, ask] = useQuery<Data, Variables>({
    query,
    variables,
    pause,
  });
  const latest = revision.useValue();
  const askedAt = useRef(latest);
  const busy = fetching || stale || pause;

  useEffect(() => {
    if (busy) return undefined;
    const again = () => {
      askedAt.current = latest;
      ask({ requestPolicy: 'network-only' });
    };
    if (!once && askedAt.current !== latest) return again();
    if (!error || !isPassing(error)) return undefined;
    const retry = setTimeout(again, RETRY_MS);
    return () => clearTimeout(retry);
  }, [ask, busy, error, latest, once]);

  const kept = useKept(JSON.stringify(variables), data ?? undefined);
  return { data: kept, error, stale, reload: () => ask({ requestPolicy: 'network-only' }) };
}

/** The last value that there was for this key. */
function useKept<Value>(key: string, value: Value | undefined): Value | undefined {
  const [kept, keep] = useState({ key, value });
  if (value !== undefined && value !== kept.value) keep({ key, value });
  return value ?? (kept.key === key ? kept.value : undefined);
}

/** For a page that only decides where to go, and so must not go by a cached answer. */
export const fresh = <Data>(live: Live<Data>): Live<Data> =>
  live.stale ? { ...live, data: undefined } : live;
