import { Textarea } from '@mantine/core';
import { useState } from 'react';
import { FormDialog } from '../../editing/form-dialog';

interface Props {
  title: string;
  label: string;
  action: string;
  command: { pending: boolean; problem: string | undefined };
  /** Resolves with something if it went through. */
  onSubmit: (text: string) => Promise<unknown>;
  onClose: () => void;
}

export function NoteDialog({ label, onSubmit, ...props }: Props) {
  const [text, setText] = useState('');
  async function submit() {
    if (await onSubmit(text)) props.onClose();
  }
  return (
    <FormDialog {...props} dirty={text !== ''} ready={text.trim() !== ''} onSubmit={submit}>
      <Textarea
        label={label}
        autosize
        minRows={3}
        data-autofocus
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
