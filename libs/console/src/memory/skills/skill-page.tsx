import { Button, Stack, Text } from '@mantine/core';
import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { useCommand, useLive } from '../../api';
import { Section } from '../../editing/setting';
import { StoredEntry } from '../../editing/stored-entry';
import { NotFound } from '../../frame/dead-ends';
import {
  Confirm,
  Facts,
  IconButton,
  Page,
  PageHeader,
  personOf,
  Row,
  Rows,
  StatusBadge,
  TextLink,
  TimeAgo,
} from '../../ui';
import { DeleteSkill, RestoreSkill, SkillInFull, type Skill } from './documents';
import { exportSkill } from './export-skill';
import { Holders } from './skill-holders';
import { SkillVersion } from './skill-version';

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
  const { name, current } = skill;
  const { version = current.number } = useSearch({ from: '/memory/skills/$name' });
  const remove = useCommand(DeleteSkill);
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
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
          <Button variant="default" onClick={() => setAsking(true)}>
            Delete
          </Button>
        }
      />
      <Stack gap={32}>
        <SkillVersion name={name} number={Math.min(version, current.number)} inUse={current.number} />
        <Section title="Agents" description="Changes are saved at once, and apply to their next missions.">
          <Holders skill={name} />
        </Section>
        <Section title="Versions" description="Restoring one adds it again as the newest.">
          <Versions skill={skill} />
        </Section>
      </Stack>
      <Confirm
        opened={asking}
        title="Delete this skill?"
        action="Delete skill"
        pending={remove.pending}
        onClose={() => setAsking(false)}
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
