import { Button } from '@mantine/core';
import { useState } from 'react';
import { useCommand } from '../../api';
import { Override } from '../documents';
import { NoteDialog } from './note-dialog';

/** With no task, it is about the deliverable. */
export function OverrideButton({
  mission,
  task,
  verdict,
}: {
  mission: string;
  task?: string;
  verdict: 'pass' | 'fail';
}) {
  const override = useCommand(Override, { inline: true });
  const [open, setOpen] = useState(false);
  const action = verdict === 'pass' ? 'Pass it myself' : 'Reject it myself';
  return (
    <>
      <Button size="xs" variant="default" onClick={() => setOpen(true)}>
        {action}
      </Button>
      {open && (
        <NoteDialog
          title="Override the verdict"
          label="Why? The result will say that a person decided."
          action={action}
          command={override}
          onSubmit={(note) => override.run({ mission, task, verdict, note })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
