import { Button, FileButton, Stack, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { Download, GraduationCap, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { fetchFromGateway, messageOf, useLive } from '../../api';
import classes from '../../editing/list.module.css';
import { EmptyState, Facts, fileTarget, IconButton, Loaded, Notice, Row, Rows, TimeAgo } from '../../ui';
import { MemoryPage } from '../memory-page';
import { useNames } from '../names';
import { ListedSkills } from './documents';
import { exportSkill } from './export-skill';

async function importSkill(file: File): Promise<{ ok: boolean; text: string }> {
  try {
    const headers = { 'content-type': 'application/octet-stream' };
    const response = await fetchFromGateway('/skills', { method: 'POST', headers, body: file });
    const { name, version } = (await response.json()) as { name: string; version: number };
    return { ok: true, text: `${name} is imported, as version ${version}.` };
  } catch (error) {
    return { ok: false, text: `${file.name} was not imported. ${messageOf(error)}` };
  }
}

export function SkillsPage() {
  const live = useLive(ListedSkills, {});
  const names = useNames();
  const reset = useRef<() => void>(null);
  const [outcomes, setOutcomes] = useState<{ ok: boolean; text: string }[]>();
  const [pending, setPending] = useState(false);
  async function take(files: File[], folders: string[] = []) {
    setPending(true);
    const ends = folders.map((name) => ({
      ok: false,
      text: `${name} is a folder. Pack it as a zip file first.`,
    }));
    for (const file of files) ends.push(await importSkill(file));
    reset.current?.();
    setOutcomes(ends);
    setPending(false);
  }

  return (
    <MemoryPage
      actions={
        <FileButton multiple accept=".zip,.skill,.md" resetRef={reset} onChange={(files) => void take(files)}>
          {(props) => (
            <Button {...props} loading={pending} leftSection={<Upload size={16} />}>
              Import
            </Button>
          )}
        </FileButton>
      }
    >
      <Stack gap="xs" {...fileTarget((files, folders) => void take(files, folders))}>
        {outcomes?.map(({ ok, text }, index) => (
          <Notice key={index} tone={ok ? 'green' : 'red'}>
            {text}
          </Notice>
        ))}
        <Loaded live={live}>
          {({ skills: { nodes } }) =>
            nodes.length === 0 ? (
              <EmptyState icon={GraduationCap} title="No skills yet">
                A skill is a folder in the Agent Skills format. Import it as a zip file, or its SKILL.md
                alone. Agents can propose skills too.
              </EmptyState>
            ) : (
              <Rows label="Skills">
                {nodes.map(({ name, agents, current: { number, at, content } }) => (
                  <Row
                    key={name}
                    actions={
                      <span className={classes.above}>
                        <IconButton
                          icon={Download}
                          label="Export"
                          of={name}
                          onClick={() => exportSkill(name, number)}
                        />
                      </span>
                    }
                  >
                    <Link to="/memory/skills/$name" params={{ name }} className={classes.link}>
                      {name}
                    </Link>
                    <Text size="sm" lineClamp={2}>
                      {content.description}
                    </Text>
                    <Facts>
                      <span>Version {number}</span>
                      <TimeAgo at={at} />
                      <span>{agents.map((id) => names.of('agent', id)).join(', ') || 'No agent has it'}</span>
                    </Facts>
                  </Row>
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Stack>
    </MemoryPage>
  );
}
