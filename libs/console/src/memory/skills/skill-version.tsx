import { Button, Textarea } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import { useCommand, useLive } from '../../api';
import { FormDialog } from '../../editing/form-dialog';
import { Section } from '../../editing/setting';
import { Loaded, LoadingState } from '../../ui';
import { SaveSkill, SkillContents } from './documents';
import { SkillContent } from './skill-content';

function EditDialog({ initial, onClose }: { initial: string; onClose: () => void }) {
  const [text, setText] = useState(initial);
  const save = useCommand(SaveSkill, { inline: true });
  const navigate = useNavigate();
  async function submit() {
    const name = (await save.run({ text }))?.saveSkill.id;
    if (!name) return;
    onClose();
    await navigate({ to: '/memory/skills/$name', params: { name } });
  }
  const dirty = text !== initial;
  return (
    <FormDialog
      title="Edit the skill"
      action="Save as a new version"
      size="xl"
      dirty={dirty}
      ready={dirty}
      command={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Textarea
        label="SKILL.md"
        description="Its other files are kept. Under another name, it becomes a new skill without them."
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        data-autofocus
        autosize
        maxRows={20}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

function Content({ name, number, onEdit }: { name: string; number: number; onEdit: (text: string) => void }) {
  // A version never changes.
  const live = useLive(SkillContents, { name }, { once: true });
  return (
    <Loaded live={live}>
      {({ skill }) => {
        const content = skill?.versions.find((version) => version.number === number)?.content;
        if (!content) return <LoadingState rows={2} />;
        return (
          <>
            <SkillContent {...content} />
            <Button size="xs" mt="xs" variant="default" onClick={() => onEdit(content.text)}>
              Edit
            </Button>
          </>
        );
      }}
    </Loaded>
  );
}

export function SkillVersion({ name, number, inUse }: { name: string; number: number; inUse: number }) {
  const [edited, setEdited] = useState<string>();
  return (
    <Section title={`Version ${number}`} description={number !== inUse && `Agents use version ${inUse}.`}>
      <Content key={inUse} name={name} number={number} onEdit={setEdited} />
      {edited !== undefined && <EditDialog initial={edited} onClose={() => setEdited(undefined)} />}
    </Section>
  );
}
