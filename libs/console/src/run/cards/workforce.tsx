import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useCommand } from '../../api';
import { Panel } from '../../editing/setting';
import { PaceSettings } from '../../teams/shared-settings';
import { PopulationOfRun } from '../../simulation/run-population';
import { AgentFace, Confirm, formatCount, sentenceCase, StatusBadge } from '../../ui';
import { Abort, Kill, type Mission } from '../documents';
import { useScene } from '../scene';
import { NextPopulation } from '../setup/next-simulation';
import { SettingsForm } from './settings-form';
import { TwoSides } from './two-sides';

function Threads({ mission }: { mission: Mission }) {
  const { lookOf } = useScene();
  const abort = useCommand(Abort);
  const kill = useCommand(Kill);
  const [doomed, setDoomed] = useState<string>();
  const threads = mission.liveThreads.filter(({ persona }) => persona === null);
  const personas = mission.liveThreads.length - threads.length;
  const spare = () => setDoomed(undefined);
  return (
    <Stack gap="sm">
      {threads.map(({ id, agent, role, task, activity, detail, steps }) => (
        <Group key={id} gap="xs" role="group" aria-label={id}>
          <AgentFace agent={lookOf(agent)} decorative />
          <Box flex="1 1 150px" miw={0}>
            <Text fw={500} truncate>
              {lookOf(agent).name}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {[`${sentenceCase(role)}${task ? ` on ${task}` : ''}`, formatCount(steps, 'step'), detail]
                .filter(Boolean)
                .join(' · ')}
            </Text>
          </Box>
          <Group gap="xs" wrap="nowrap">
            <StatusBadge status={activity} />
            <Button
              size="compact-sm"
              variant="default"
              disabled={activity === 'idle'}
              onClick={() => void abort.run({ mission: mission.id, target: id })}
            >
              End turn
            </Button>
            <Button
              size="compact-sm"
              variant="default"
              disabled={role === 'leader'}
              onClick={() => setDoomed(id)}
            >
              Kill
            </Button>
          </Group>
        </Group>
      ))}
      {personas > 0 && (
        <Text size="sm" c="dimmed">
          {formatCount(personas, 'simulated persona is', 'simulated personas are')} being asked.
        </Text>
      )}
      <Confirm
        opened={doomed !== undefined}
        title="Kill this thread?"
        action="Kill thread"
        pending={kill.pending}
        onClose={spare}
        onConfirm={() => void kill.run({ mission: mission.id, target: doomed ?? '' }).then(spare)}
      >
        It ends with all that it spawned. A Worker's task goes to the lead, and a Verifier is replaced.
      </Confirm>
    </Stack>
  );
}

function Agents() {
  const { mission, open } = useScene();
  return (
    <SettingsForm>
      {(settings) => (
        <>
          {mission && open && <Threads mission={mission} />}
          <Panel>
            <PaceSettings {...settings} />
          </Panel>
        </>
      )}
    </SettingsForm>
  );
}

export function Workforce() {
  const { mission, open } = useScene();
  const population = mission ? <PopulationOfRun mission={mission.id} open={open} /> : <NextPopulation />;
  return (
    <TwoSides
      real={{ label: 'Agents', content: <Agents /> }}
      simulated={{ label: 'Population', content: population }}
    />
  );
}
