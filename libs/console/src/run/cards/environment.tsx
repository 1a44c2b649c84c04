import { Stack, TagsInput, Text } from '@mantine/core';
import { Part, Verbatim } from '../../requests';
import { WorldOfRun } from '../../simulation/run-world';
import { sentenceCase } from '../../ui';
import { changeNextRun, nextRun } from '../composer/next-run';
import { RepositoryPicker, useRepository } from '../composer/repository-picker';
import { useScene } from '../scene';
import { NextWorld } from '../setup/next-simulation';
import { TwoSides } from './two-sides';

function Lines({ label, lines }: { label: string; lines: (string | null)[] }) {
  const text = lines.filter(Boolean).join('\n');
  return <Part label={label}>{text ? <Verbatim>{text}</Verbatim> : <Text>None</Text>}</Part>;
}

function Workspace() {
  const { mission, team } = useScene();
  const { chosen } = useRepository();
  const { allowedHosts } = nextRun.useValue();
  const source = mission ?? chosen;
  return (
    <Stack>
      <Text c="dimmed">
        Agents work on a private copy of the files.{' '}
        {mission ? 'All of this was fixed when the run started.' : 'These choices are for the next run.'}
      </Text>
      {mission ? (
        <Lines label="Hosts that commands may reach" lines={mission.allowedHosts} />
      ) : (
        <>
          <RepositoryPicker label="Repository" />
          <TagsInput
            label="Hosts that commands may reach"
            description="With none, only the setup command has a network."
            placeholder="example.com"
            splitChars={[',', ' ']}
            value={allowedHosts}
            onChange={(hosts) => changeNextRun({ allowedHosts: hosts })}
          />
        </>
      )}
      {source && (
        <>
          <Lines label="Setup command" lines={[source.setup]} />
          <Lines label="Checks that the result must pass" lines={source.checks} />
          <Lines label="Protected files" lines={source.protect} />
        </>
      )}
      <Part label="Safety">
        <Text>{sentenceCase(mission?.team.safety ?? team?.coordination.safety ?? '')}</Text>
      </Part>
    </Stack>
  );
}

export function Environment() {
  const { mission, open, lookOf } = useScene();
  const world = mission ? <WorldOfRun mission={mission.id} open={open} lookOf={lookOf} /> : <NextWorld />;
  return (
    <TwoSides
      real={{ label: 'Workspace', content: <Workspace /> }}
      simulated={{ label: 'Simulation', content: world }}
    />
  );
}
