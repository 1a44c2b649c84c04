import { Box, Group, Title } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageTitle } from '../ui';
import classes from './chat.module.css';

/** `children` are short facts. */
export function PaneHead({
  title,
  mark,
  children,
}: {
  title: string;
  mark?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <Group gap="sm" wrap="nowrap" className={classes.head}>
      <PageTitle>{title}</PageTitle>
      <Link
        to="/chat"
        className={classes.back}
        aria-label="All conversations"
        activeOptions={{ exact: true }}
      >
        <ChevronLeft size={20} />
      </Link>
      {mark && <Box visibleFrom="sm">{mark}</Box>}
      <Box miw={0}>
        <Title order={1} size="h3" lineClamp={1}>
          {title}
        </Title>
        <Group gap="0 12px" fz="xs" c="dimmed">
          {children}
        </Group>
      </Box>
    </Group>
  );
}
