import { Group, Paper, Stack, Text } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { TimeAgo } from '../ui';
import classes from './card.module.css';

interface Props {
  icon: LucideIcon;
  title: string;
  badge?: ReactNode;
  at?: string;
  children: ReactNode;
}

export function Card({ icon: Icon, title, badge, at, children }: Props) {
  const id = useId();
  return (
    <Paper component="article" aria-labelledby={id} withBorder className={classes.card}>
      <Group gap="xs" className={classes.head}>
        <Icon size={16} color="var(--tone-amber)" />
        <Text id={id} fw={600}>
          {title}
        </Text>
        {badge}
        {at && (
          <Text c="dimmed" size="xs" ml="auto">
            <TimeAgo at={at} />
          </Text>
        )}
      </Group>
      <Stack gap="md" p="md">
        {children}
      </Stack>
    </Paper>
  );
}

export function Part({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <Text size="xs" fw={500} c="dimmed" mb={4}>
        {label}
      </Text>
      {children}
    </div>
  );
}

/** Characters that show nothing, or that reorder their neighbours. */
const HIDDEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Text that a person approves: all of it is shown, and none of it can pass for something else. */
export function Verbatim({ children }: { children: string }) {
  return (
    <pre className={classes.verbatim}>
      {children.replace(HIDDEN, (hidden) => `\\u{${(hidden.codePointAt(0) ?? 0).toString(16)}}`)}
    </pre>
  );
}

export function Scope({ paths }: { paths: string[] | null | undefined }) {
  if (!paths?.length) return null;
  return (
    <Part label="The only paths that it may change">
      <Verbatim>{paths.join('\n')}</Verbatim>
    </Part>
  );
}
