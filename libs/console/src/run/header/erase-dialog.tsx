import { notifications } from '@mantine/notifications';
import { useNavigate } from '@tanstack/react-router';
import { graphql, useCommand } from '../../api';
import { Confirm } from '../../ui';

const Erase = graphql(`
  mutation Erase($mission: ID!, $idempotencyKey: String!) {
    eraseMission(mission: $mission, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export function EraseDialog({
  mission,
  opened,
  onClose,
}: {
  mission: string;
  opened: boolean;
  onClose: () => void;
}) {
  const erase = useCommand(Erase);
  const navigate = useNavigate();
  async function confirm() {
    const erased = await erase.run({ mission });
    onClose();
    if (!erased) return;
    notifications.show({ color: 'green', message: 'The mission is erased.' });
    await navigate({ to: '/', replace: true });
  }
  return (
    <Confirm
      opened={opened}
      title="Erase this mission?"
      action="Erase for good"
      pending={erase.pending}
      onClose={onClose}
      onConfirm={() => void confirm()}
    >
      Its events, files, result and costs go for good. Lessons that came from it, what conversations were told
      of it, and its forks stay.
    </Confirm>
  );
}
