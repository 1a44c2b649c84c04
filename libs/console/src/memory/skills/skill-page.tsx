import { Button, Stack, Text, Textarea } from '@mantine/core';
import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { useCommand, useLive } from '../../api';
import { FormDialog } from '../../editing/form-dialog';
import { Section } from '../../editing/setting';
import { StoredEntry } from '../../editing/stored-entry';
import { NotFound } from '../../frame/dead-ends';
import {
  Confirm,
  Facts,
  IconButton,
  Page,
  PageHeader,
  Row,
  Rows,
  StatusBadge,
  TextLink,
  TimeAgo,
  personOf,
} from '../../ui';
import { DeleteSkill, RestoreSkill, SaveSkill, SkillInFull, type Skill } from './documents';
import { exportSkill } from './export-skill';
import { SkillContent } from './skill-content';
import { Holders } from './skill-holders';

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

function Versions({ skill: { name, current, versions } }: { skill: Skill }) {
  const restore = useCommand(RestoreSkill);
  const navigate = useNavigate();
  async function bringBack(version: number) {
    if (await restore.run({ name, version })) await navigate({ to: '.', resetScroll: false });
  }
  return (
    <Rows label="Versions">
      {versions.map(({ number, at, by, proposal }) => (
        <Row
          key={number}
          actions={
            <>
              {number !== current.number && (
                <Button
                  size="compact-sm"
                  variant="default"
                  aria-label={`Restore version ${number}`}
                  disabled={restore.pending}
                  onClick={() => void bringBack(number)}
                >
                  Restore
                </Button>
              )}
              <IconButton
                icon={Download}
                label="Export"
                of={`version ${number}`}
                onClick={() => exportSkill(name, number)}
              />
            </>
          }
        >
          <Facts>
            <TextLink
              fz="md"
              fw={500}
              to="/memory/skills/$name"
              params={{ name }}
              search={{ version: number }}
            >
              Version {number}
            </TextLink>
            {number === current.number && <StatusBadge status="active" label="In use" />}
            <span>
              {proposal ? 'Proposed by an agent, and accepted' : 'Saved'} by{' '}
              {by.kind === 'engine' ? 'a Verifier' : personOf(by.id)}
            </span>
            <TimeAgo at={at} />
          </Facts>
        </Row>
      ))}
    </Rows>
  );
}

function SkillView({ skill }: { skill: Skill }) {
  const { name, current, versions } = skill;
  const { version } = useSearch({ from: '/memory/skills/$name' });
  const shown = versions.find(({ number }) => number === version) ?? versions[0];
  const remove = useCommand(DeleteSkill);
  const navigate = useNavigate();
  const [open, setOpen] = useState<'edit' | 'delete'>();
  const close = () => setOpen(undefined);
  async function confirm() {
    if (await remove.run({ name })) await navigate({ to: '/memory/skills' });
  }
  return (
    <Page width="narrow">
      <Text size="sm" mb={6}>
        <TextLink to="/memory/skills" activeOptions={{ exact: true }}>
          All skills
        </TextLink>
      </Text>
      <PageHeader
        title={name}
        description={current.content.description}
        actions={
          <>
            <Button variant="subtle" color="gray" onClick={() => setOpen('delete')}>
              Delete
            </Button>
            <Button variant="default" onClick={() => setOpen('edit')}>
              Edit
            </Button>
          </>
        }
      />
      <Stack gap={32}>
        {shown && (
          <Section
            title={`Version ${shown.number}`}
            description={shown.number !== current.number && `Agents use version ${current.number}.`}
          >
            <SkillContent {...shown.content} />
          </Section>
        )}
        <Section title="Agents" description="Changes are saved at once, and apply to their next missions.">
          <Holders skill={name} />
        </Section>
        <Section title="Versions" description="Restoring one adds it again as the newest.">
          <Versions skill={skill} />
        </Section>
      </Stack>
      {open === 'edit' && <EditDialog initial={shown?.content.text ?? ''} onClose={close} />}
      <Confirm
        opened={open === 'delete'}
        title="Delete this skill?"
        action="Delete skill"
        pending={remove.pending}
        onClose={close}
        onConfirm={() => void confirm()}
      >
        Agents will no longer be given {name}. Its versions come back if you import it again.
      </Confirm>
    </Page>
  );
}

export function SkillPage() {
  const { name } = useParams({ from: '/memory/skills/$name' });
  const live = useLive(SkillInFull, { name });
  return (
    <StoredEntry key={name} live={live} entry={live.data?.skill}>
      {(skill) => (skill ? <SkillView skill={skill} /> : <NotFound />)}
    </StoredEntry>
  );
}
