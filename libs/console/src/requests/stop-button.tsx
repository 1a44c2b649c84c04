import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useCommand } from '../api';
import { Confirm } from '../ui';
import { Stop } from './documents';

export function StopButton({ mission }: { mission: string }) {
  const stop = useCommand(Stop);
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="subtle" color="gray" onClick={open}>
        Cancel mission
      </Button>
      <Confirm
        opened={opened}
        title="Cancel this mission?"
        action="Cancel mission"
        pending={stop.pending}
        onClose={close}
        onConfirm={() => void stop.run({ mission }).then(close)}
      >
        It stops for good. What it has done so far stays on record.
      </Confirm>
    </>
  );
}
