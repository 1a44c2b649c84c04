import { useBlocker } from '@tanstack/react-router';
import { Confirm } from '../ui';

/** Asks before unsaved edits are left behind. The editor lives at the path `home`, and at those below it. */
export function LeaveGuard({ dirty, home }: { dirty: boolean; home: string }) {
  const blocker = useBlocker({
    shouldBlockFn: ({ next }) => !`${next.pathname}/`.startsWith(`${home}/`),
    disabled: !dirty,
    withResolver: true,
  });
  return (
    <Confirm
      opened={blocker.status === 'blocked'}
      title="Leave without saving?"
      action="Discard changes"
      onConfirm={() => blocker.proceed?.()}
      onClose={() => blocker.reset?.()}
    >
      Your changes here have not been saved, and will be lost.
    </Confirm>
  );
}
