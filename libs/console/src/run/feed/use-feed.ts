import { startTransition, useEffect, useEffectEvent, useState } from 'react';
import type { CombinedError } from 'urql';
import { client, codeOf, connection, useStream } from '../../api';
import { FeedPage, FollowFeed, type Entry } from './documents';

export interface FeedFilter {
  mission: string;
  agent?: string;
  kinds?: Entry['kind'][];
}

export interface Feed {
  /** Oldest first. Undefined until the latest page has come. */
  entries: Entry[] | undefined;
  error: CombinedError | undefined;
  /** Present while there is more, or a page has failed. */
  loadEarlier: (() => void) | undefined;
}

/** The latest page, and then all that follows it. The filter must not change: give the component a key. */
export function useFeed(filter: FeedFilter, first = 100): Feed {
  const [{ entries, earlier }, setState] = useState<{ entries?: Entry[]; earlier?: string | null }>({});
  const [error, setError] = useState<CombinedError>();
  const { number } = connection.useValue();

  async function load(after: string | undefined) {
    const result = await client.query(
      FeedPage,
      { ...filter, first, after },
      { requestPolicy: 'network-only' },
    );
    const page = result.data?.mission?.feed;
    setError(page ? undefined : result.error);
    if (!page) return;
    const next = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
    // Of two requests for one page, only the first answer counts.
    startTransition(() => {
      setState((now) =>
        now.earlier === after
          ? { entries: [...page.nodes.toReversed(), ...(now.entries ?? [])], earlier: next }
          : now,
      );
    });
  }
  const loadLatest = useEffectEvent(() => void load(undefined));
  const missing = entries === undefined;
  useEffect(() => {
    if (missing) loadLatest();
  }, [missing, number]);

  const ended = useStream(FollowFeed, {
    key: missing ? null : filter.mission,
    variables: () => ({ ...filter, after: entries?.at(-1)?.cursor }),
    onData: ({ missionFeed }) =>
      setState((now) => {
        const known = new Set(now.entries?.slice(-first).map(({ id }) => id));
        return {
          ...now,
          entries: [...(now.entries ?? []), ...missionFeed.filter(({ id }) => !known.has(id))],
        };
      }),
  });
  useEffect(() => {
    if (ended && codeOf(ended) === 'RELOAD') setState({});
  }, [ended]);

  return {
    entries,
    error: error ?? ended,
    loadEarlier: earlier === null ? undefined : () => void load(earlier),
  };
}
