import { Button, Group, Modal, Stack, type ModalProps } from '@mantine/core';
import { useEffect, useState, type ReactNode, type SubmitEvent } from 'react';
import { Notice } from '../ui';

interface Props {
  title: string;
  /** The words on the filled button. */
  action: string;
  /** It holds typed text, so only its own buttons close it. */
  dirty?: boolean;
  ready: boolean;
  command: { pending: boolean; problem: string | undefined };
  size?: ModalProps['size'];
  onSubmit: () => Promise<void>;
  onClose: () => void;
  children: ReactNode;
}

/** A short form that sends one command. It is open for as long as it is rendered. */
export function FormDialog({
  title,
  action,
  dirty,
  ready,
  command,
  size,
  onSubmit,
  onClose,
  children,
}: Props) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    // React passes events up through portals, to a form that this dialog may have been opened from.
    event.stopPropagation();
    if (ready && !command.pending) void onSubmit();
  }
  return (
    <Dialog title={title} size={size} held={dirty} onClose={onClose}>
      <form onSubmit={submit}>
        <Stack gap="md">
          {children}
          <Notice>{command.problem}</Notice>
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={!ready} loading={command.pending}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

/** Gives the focus back, to what had it, on going away. Mantine does so only for a dialog that stays rendered. */
export function useFocusBack(): void {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => (opener instanceof HTMLElement ? opener.focus({ preventScroll: true }) : undefined),
    [opener],
  );
}

/** Open for as long as it is rendered. While `held`, neither Escape nor a stray click closes it. */
export function Dialog({ held, ...props }: Omit<ModalProps, 'opened'> & { held?: boolean }) {
  useFocusBack();
  return <Modal opened closeOnEscape={!held} closeOnClickOutside={!held} returnFocus={false} {...props} />;
}
