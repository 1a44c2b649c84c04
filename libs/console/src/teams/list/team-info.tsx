import { Box, Group, Stack, Text } from '@mantine/core';
import { Dialog } from '../../editing/form-dialog';
import { AgentFace, ButtonLink, Notice, sentenceCase, TimeAgo } from '../../ui';
import type { Listed } from './documents';

export function TeamInfo({ team, onClose }: { team: Listed; onClose: () => void }) {
  return (
    <Dialog title={team.name} size="lg" onClose={onClose}>
      <Stack style={{ overflowWrap: 'anywhere' }}>
        {team.purpose && <Text>{team.purpose}</Text>}
        <Text size="sm" c="dimmed">
          {team.category.name} · changed <TimeAgo at={team.updatedAt} />
        </Text>
        <Notice tone="amber">{team.modelProblem}</Notice>
        {team.members.map(({ agent, role, model }) => (
          <Group key={agent.id} gap="sm" wrap="nowrap">
            <AgentFace agent={agent} size={32} decorative />
            <Box flex={1}>
              <Text fw={500}>{agent.name}</Text>
              <Text size="xs" c="dimmed">
                {[agent.position, model].filter(Boolean).join(' · ')}
              </Text>
            </Box>
            <Text size="sm" c="dimmed">
              {agent.id === team.lead ? 'Lead' : sentenceCase(role)}
            </Text>
          </Group>
        ))}
        <Group justify="flex-end" gap="xs">
          <ButtonLink
            variant="default"
            to="/teams/$teamId/edit/$section"
            params={{ teamId: team.id, section: 'profile' }}
          >
            Edit
          </ButtonLink>
          <ButtonLink to="/teams/$teamId" params={{ teamId: team.id }}>
            Open
          </ButtonLink>
        </Group>
      </Stack>
    </Dialog>
  );
}
