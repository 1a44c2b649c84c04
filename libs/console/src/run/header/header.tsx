import { Box, Group, Text, Title } from '@mantine/core';
import { TeamAvatar } from '../../teams';
import {
  AgentFaces,
  formatCount,
  formatDuration,
  formatTokens,
  formatUsd,
  StatusBadge,
  titleOf,
  useNow,
} from '../../ui';
import type { Mission } from '../documents';
import { useScene, workingCount } from '../scene';
import { Toolbar } from './toolbar';

function Standing({ mission }: { mission: Mission }) {
  const { startedAt, endedAt, budget, unpricedModels } = mission;
  const now = useNow(endedAt ? 3_600_000 : 1000);
  const age = formatDuration(((endedAt ? Date.parse(endedAt) : now) - Date.parse(startedAt)) / 1000);
  const spend =
    unpricedModels.length > 0
      ? `${formatTokens(budget.spentTokens)} of ${formatTokens(budget.tokens)} tokens, cost unknown`
      : `${formatUsd(budget.spentUsd)} of ${formatUsd(budget.usd)}`;
  return (
    <>
      <span role="status" aria-label="Mission status">
        <StatusBadge status={mission.status} />
      </span>
      {!endedAt && <span>{workingCount(mission)} working</span>}
      <span>{age}</span>
      <span>
        {spend}
        {budget.renewsDaily && ' today'}
      </span>
    </>
  );
}

export function Header() {
  const { team, mission, name, members } = useScene();
  return (
    <Group gap="xs" justify="space-between" align="flex-start">
      <Group gap="sm" wrap="nowrap" flex="1 1 320px" miw={0} align="flex-start">
        {team && (
          <Box visibleFrom="sm" mt={3}>
            <TeamAvatar team={team} size={42} />
          </Box>
        )}
        <Box miw={0}>
          <Title order={1} size="h2" lineClamp={1} style={{ overflowWrap: 'anywhere' }}>
            {mission ? titleOf(mission.goal) : name}
          </Title>
          <Group gap="2px 12px" mt={2} fz="sm" c="dimmed" style={{ fontVariantNumeric: 'tabular-nums' }}>
            {mission ? (
              <Standing mission={mission} />
            ) : (
              <StatusBadge status={team?.live ? 'live' : 'offline'} />
            )}
            <Group gap={6} wrap="nowrap" maw="100%">
              <AgentFaces agents={members} size={20} most={4} />
              <Text inherit truncate>
                {mission && `${name}, `}
                {formatCount(members.length, 'member')}
              </Text>
            </Group>
          </Group>
        </Box>
      </Group>
      <Toolbar />
    </Group>
  );
}
