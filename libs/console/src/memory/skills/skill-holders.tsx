import { CloseButton, Group, Paper, Stack, Text } from '@mantine/core';
import { SaveAgent } from '../../agents/documents';
import { useCommand, useLive } from '../../api';
import { AgentFinder } from '../../teams/agent-finder';
import { AgentFace, Loaded, TextLink } from '../../ui';
import { SkillHolders } from './documents';

export function Holders({ skill }: { skill: string }) {
  const save = useCommand(SaveAgent);
  return (
    <Loaded live={useLive(SkillHolders, {})}>
      {({ agents: { nodes: agents } }) => {
        const holders = agents.filter(({ skills }) => skills?.includes(skill));
        function assign(agent: string, wanted: boolean) {
          const others =
            agents.find(({ id }) => id === agent)?.skills?.filter((name) => name !== skill) ?? [];
          void save.run({ agent, changes: { skills: wanted ? [...others, skill] : others } });
        }
        return (
          <Stack gap="sm">
            <Group gap={6}>
              {holders.length === 0 && <Text c="dimmed">No agent has it yet.</Text>}
              {holders.map((agent) => (
                <Paper key={agent.id} withBorder radius="xl" p={3} maw="100%">
                  <Group gap={6} wrap="nowrap" fz="sm">
                    <AgentFace agent={agent} size={22} decorative />
                    <TextLink c="inherit" truncate to="/agents/$agentId" params={{ agentId: agent.id }}>
                      {agent.name}
                    </TextLink>
                    <CloseButton
                      size={24}
                      radius="xl"
                      aria-label={`Take it from ${agent.name}`}
                      onClick={() => assign(agent.id, false)}
                    />
                  </Group>
                </Paper>
              ))}
            </Group>
            <AgentFinder taken={holders.map(({ id }) => id)} onChoose={(id) => assign(id, true)} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
