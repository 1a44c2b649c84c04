import { Box, Group, Stack, Text } from '@mantine/core';
import { AgentFace, formatCount, formatUsd } from '../../ui';
import type { Mission } from '../documents';
import { useScene } from '../scene';

interface Props {
  mission: Mission;
  costs: { key: string | null; usage: { usd: number | null; modelCalls: number } }[];
  /** Those who judged the deliverable. */
  judges: string[];
}

export function Contributions({ mission, costs, judges }: Props) {
  const { lookOf } = useScene();
  const done = mission.tasks.nodes.filter(({ state }) => state === 'done');
  function deedsOf(agent: string): string {
    const made = done.filter(({ history }) => history.some((attempt) => attempt.agent === agent));
    const judged = done.filter(({ verifiers, overridden }) => verifiers.includes(agent) && !overridden);
    const deeds = [
      agent === mission.team.lead &&
        (mission.result ? 'Led the mission and wrote the deliverable.' : 'Leads the mission.'),
      made.length > 0 &&
        `Produced ${made.length > 10 ? formatCount(made.length, 'task') : made.map(({ title }) => `“${title}”`).join(', ')}.`,
      judged.length > 0 && `Verified ${formatCount(judged.length, 'task')}.`,
      judges.includes(agent) && 'Verified the deliverable.',
    ];
    return deeds.filter(Boolean).join(' ') || 'Took part.';
  }
  return (
    <Stack gap="sm">
      {costs.map(({ key, usage }) => (
        <Group key={key} gap="sm" wrap="nowrap" align="flex-start">
          <AgentFace agent={lookOf(key ?? '')} decorative />
          <Box flex={1} style={{ overflowWrap: 'anywhere' }}>
            <Text fw={500}>{lookOf(key ?? '').name}</Text>
            <Text size="sm" c="dimmed">
              {deedsOf(key ?? '')}
            </Text>
          </Box>
          <Text size="sm" c="dimmed" ta="right">
            {formatUsd(usage.usd)}
            <br />
            {formatCount(usage.modelCalls, 'call')}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}
