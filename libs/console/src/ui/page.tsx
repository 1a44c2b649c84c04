import { Box, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

const WIDTHS = { narrow: 820, wide: 1180, full: undefined };

/** The margins and width of an ordinary page. One that fills the window takes `height: 100%` instead. */
export function Page({ width = 'wide', children }: { width?: keyof typeof WIDTHS; children: ReactNode }) {
  return (
    <Box maw={WIDTHS[width]} mx="auto" px={{ base: 16, sm: 32 }} pt={{ base: 20, sm: 32 }} pb={64}>
      {children}
    </Box>
  );
}

/** Names the browser's tab. */
export function PageTitle({ children }: { children: string }) {
  useDocumentTitle(`${children} · Musterlog`);
  return null;
}

interface HeaderProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, actions }: HeaderProps) {
  return (
    <Group justify="space-between" align="flex-start" gap="sm" mb="lg">
      <PageTitle>{title}</PageTitle>
      <Box flex="1 1 180px" miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Title order={1}>{title}</Title>
        {description && (
          <Text c="dimmed" mt={2}>
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}
