import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../ui';

interface Props {
  label: string;
  /** The words on the filled button. */
  action: string;
  ready: boolean;
  command: { pending: boolean; problem: string | undefined };
  /** Beside the filled button. */
  more?: ReactNode;
  onSubmit: () => Promise<void>;
  onClose: () => void;
  children: ReactNode;
}

/** A form in the flow of a page or a drawer, which sends one command. Enter in a field does not send it. */
export function InlineForm({ label, action, ready, command, more, onSubmit, onClose, children }: Props) {
  return (
    <Stack role="form" aria-label={label}>
      {children}
      <Notice>{command.problem}</Notice>
      <Group gap="xs">
        <Button disabled={!ready} loading={command.pending} onClick={() => void onSubmit()}>
          {action}
        </Button>
        {more}
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
      </Group>
    </Stack>
  );
}
