import { Button, Center } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import { useEffect, useEffectEvent, useMemo, type ReactNode } from 'react';
import { ErrorState, LoadingState } from '../../ui';
import run from '../run.module.css';
import { FeedRow } from './feed-row';
import classes from './feed.module.css';
import { rowsOf } from './rows';
import type { Feed } from './use-feed';

function Earlier({ load }: { load: () => void }) {
  const { ref, entry } = useIntersection();
  const reached = useEffectEvent(load);
  useEffect(() => {
    if (entry?.isIntersecting) reached();
  }, [entry]);
  return (
    <Center>
      <Button ref={ref} size="xs" variant="subtle" color="gray" onClick={load}>
        Show earlier
      </Button>
    </Center>
  );
}

/** `children` come after the last entry. */
export function FeedList({
  label,
  feed: { entries, error, loadEarlier },
  children,
}: {
  label: string;
  feed: Feed;
  children?: ReactNode;
}) {
  const rows = useMemo(
    () => rowsOf(entries ?? []).map((row) => <FeedRow key={row.key} row={row} />),
    [entries],
  );
  return (
    <div className={classes.scroller} role="region" aria-label={label} tabIndex={0}>
      <div className={run.column}>
        {error && <ErrorState error={error} onRetry={loadEarlier} />}
        {!entries && !error && <LoadingState />}
        {entries && loadEarlier && <Earlier key={entries[0]?.id} load={loadEarlier} />}
        {rows}
        {children}
      </div>
    </div>
  );
}
