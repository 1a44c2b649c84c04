import { Box, Group, Radio, Stack, Text } from '@mantine/core';
import { ModelFlag } from '../../agents';
import { useCommand } from '../../api';
import { UpdateTeam, type Team } from '../../teams';
import { AgentFace, sentenceCase, TextLink } from '../../ui';
import { AddAgents } from '../header/add-agents';

export function People({ team }: { team: Team }) {
  const update = useCommand(UpdateTeam);
  return (
    <Stack>
      <Text c="dimmed">
        Changes here are saved to the team at once. Roles and links are in its{' '}
        <TextLink
          underline="always"
          to="/teams/$teamId/edit/$section"
          params={{ teamId: team.id, section: 'structure' }}
        >
          structure
        </TextLink>
        .
      </Text>
      {team.members.map(({ agent, role, model, modelProblem }) => (
        <Group key={agent.id} gap="sm" wrap="nowrap">
          <AgentFace agent={agent} size={32} decorative />
          <Box flex={1} miw={0}>
            <Text fw={500} truncate>
              {agent.name}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {[sentenceCase(role), model].filter(Boolean).join(' · ')}
            </Text>
          </Box>
          <ModelFlag problem={modelProblem} />
          <Radio
            name="lead"
            label="Lead"
            aria-label={`Lead: ${agent.name}`}
            checked={agent.id === team.lead}
            onChange={() => void update.run({ team: team.id, changes: { lead: agent.id } })}
          />
        </Group>
      ))}
      <AddAgents toRun={false} />
    </Stack>
  );
}
