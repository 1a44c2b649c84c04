import { Textarea, TextInput } from '@mantine/core';
import { useCommand, useLive } from '../../api';
import { FormDialog } from '../../editing/form-dialog';
import { excessOf } from '../../editing/setting';
import { useDraft } from '../../editing/use-draft';
import { Fold, Notice, Output } from '../../ui';
import { OneNote, WriteNote, type Note } from './documents';

/** `note` is as it was when the writing began, and is left out for a new one. */
export interface Writing {
  note?: Note;
  append?: boolean;
}

export function NoteForm({
  mission,
  note,
  append,
  onClose,
}: Writing & { mission: string; onClose: () => void }) {
  const write = useCommand(WriteNote, { inline: true });
  const { value, changed, set } = useDraft({
    name: note?.name ?? '',
    summary: note?.summary ?? '',
    text: append ? '' : (note?.text ?? ''),
  });
  const replacing = note && !append;
  const latest = useLive(OneNote, { id: mission, name: note?.name ?? '' }, { pause: !replacing }).data
    ?.mission?.note;
  const overtaken = replacing && latest && latest.version !== note.version && !write.pending;
  const errors = {
    name: excessOf(value.name, 100),
    summary: excessOf(value.summary, 300),
    text: excessOf(value.text, 100_000),
  };
  const field = (name: keyof typeof value) => ({
    value: value[name],
    error: errors[name],
    onChange: (event: { currentTarget: { value: string } }) => set({ [name]: event.currentTarget.value }),
  });
  async function save() {
    const summary = append ? undefined : value.summary.trim() || undefined;
    const basedOn = replacing ? (latest ?? note).version : undefined;
    if (await write.run({ ...value, mission, summary, append, basedOn })) onClose();
  }

  return (
    <FormDialog
      title={note ? `${append ? 'Add to' : 'Edit'} ${note.name}` : 'New note'}
      action={overtaken ? 'Replace it with mine' : 'Save'}
      size="xl"
      dirty={changed.length > 0}
      ready={value.name.trim() !== '' && value.text.trim() !== '' && !Object.values(errors).some(Boolean)}
      command={write}
      onSubmit={save}
      onClose={onClose}
    >
      {!note && <TextInput label="Name" data-autofocus {...field('name')} />}
      {!append && (
        <TextInput
          label="Summary"
          description="Agents see this, and decide by it whether to read on."
          {...field('summary')}
        />
      )}
      <Textarea label="Text" autosize minRows={5} maxRows={16} {...field('text')} />
      {overtaken && (
        <>
          <Notice tone="amber">Someone else has changed this note while you were editing.</Notice>
          <Fold open summary="As it is now">
            <Output>{latest.text}</Output>
          </Fold>
        </>
      )}
    </FormDialog>
  );
}
