import { Button, Skeleton, Stack, Text, Title } from '@mantine/core';
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf, type Live } from '../api';
import classes from './states.module.css';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className={classes.empty}>
      <span className={classes.emblem}>
        <Icon size={22} />
      </span>
      <Title order={2} size="h3">
        {title}
      </Title>
      {children && (
        <Text c="dimmed" maw={420}>
          {children}
        </Text>
      )}
      {action && <div className={classes.action}>{action}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const retry = onRetry && (
    <Button variant="default" onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <EmptyState icon={TriangleAlert} title="This could not be loaded" action={retry}>
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}

/** It fades in late, so that a quick answer causes no flicker. */
export function LoadingState({ rows = 4 }: { rows?: number }) {
  return (
    <Stack gap="sm" role="status" aria-label="Loading" aria-busy className={classes.loading}>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} height={44} />
      ))}
    </Stack>
  );
}

/** A query's data, or else its error, or else that it is loading. */
export function Loaded<Data>({ live, children }: { live: Live<Data>; children: (data: Data) => ReactNode }) {
  if (live.data) return children(live.data);
  return live.error ? <ErrorState error={live.error} onRetry={live.reload} /> : <LoadingState />;
}

/** A remark in the flow of a page. It shows nothing without children, so `<Notice>{problem}</Notice>` will do. */
export function Notice({
  tone = 'red',
  children,
}: {
  tone?: 'red' | 'amber' | 'blue' | 'green';
  children?: ReactNode;
}) {
  if (!children) return null;
  const Icon = { red: CircleAlert, amber: TriangleAlert, blue: Info, green: CircleCheck }[tone];
  return (
    <div
      role={tone === 'red' ? 'alert' : 'status'}
      className={classes.notice}
      style={{ '--tone': `var(--tone-${tone})` }}
    >
      <Icon size={16} />
      <div>{children}</div>
    </div>
  );
}
