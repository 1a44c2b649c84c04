import { Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../../api';
import { FormDialog } from '../../editing/form-dialog';
import { excessOf } from '../../editing/setting';
import { AddLesson, EditLesson, type Lesson } from './documents';
import { ScopeSelect, type Scope } from './scope-select';

interface Props {
  title: string;
  description: string;
  initial?: string;
  command: { pending: boolean; problem: string | undefined };
  /** Gives something if it was saved. */
  onSave: (text: string) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

function LessonDialog({ description, initial = '', onSave, children, ...dialog }: Props) {
  const [text, setText] = useState(initial);
  const error = excessOf(text, 700);
  async function save() {
    if (await onSave(text)) dialog.onClose();
  }
  return (
    <FormDialog
      {...dialog}
      action="Save"
      size="lg"
      dirty={text !== initial}
      ready={text.trim() !== '' && !error}
      onSubmit={save}
    >
      <Textarea
        label="Lesson"
        description={description}
        data-autofocus
        autosize
        minRows={3}
        maxRows={12}
        value={text}
        error={error}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      {children}
    </FormDialog>
  );
}

export function AddLessonDialog({ shown, onClose }: { shown: Scope; onClose: () => void }) {
  const add = useCommand(AddLesson, { inline: true });
  const [{ scope = 'user', owner }, setScope] = useState<Scope>(shown.owner ? shown : {});
  return (
    <LessonDialog
      title="Add a lesson"
      description="One fact or rule. It lasts at once, and is merged with a near-duplicate if it has one."
      command={add}
      onSave={(text) => add.run({ scope, owner, text })}
      onClose={onClose}
    >
      <ScopeSelect label="For" value={{ scope, owner }} onChange={setScope} />
    </LessonDialog>
  );
}

export function EditLessonDialog({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const edit = useCommand(EditLesson, { inline: true });
  return (
    <LessonDialog
      title="Edit the lesson"
      description="Agents that have it now are given the new text at their next step."
      initial={lesson.text}
      command={edit}
      onSave={(text) => edit.run({ lesson: lesson.id, text })}
      onClose={onClose}
    />
  );
}
