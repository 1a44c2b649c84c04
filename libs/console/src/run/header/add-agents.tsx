import { Checkbox, Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useCommand } from '../../api';
import { Dialog } from '../../editing/form-dialog';
import { AgentFinder } from '../../teams';
import { AgentFace, Notice, sentenceCase } from '../../ui';
import { AddMember, JoinMission } from '../documents';
import { useScene } from '../scene';

const ROLES = (['worker', 'verifier'] as const).map((value) => ({
  value,
  label: `As a ${sentenceCase(value)}`,
}));

/** Adds to the stored team and, where `toRun` says so, to the open mission. */
export function AddAgents({ toRun }: { toRun: boolean }) {
  const { team, mission, members } = useScene();
  const [role, setRole] = useState<'worker' | 'verifier'>('worker');
  const [keep, setKeep] = useState(true);
  const join = useCommand(JoinMission, { inline: true });
  const add = useCommand(AddMember, { inline: true });
  const stored = team?.members.map(({ agent }) => agent.id) ?? [];
  async function choose(agent: string) {
    if (toRun && mission && !(await join.run({ mission: mission.id, agent, role }))) return;
    if (team && keep && !stored.includes(agent)) await add.run({ team: team.id, member: { agent, role } });
  }
  return (
    <Stack gap="xs">
      <SegmentedControl size="xs" aria-label="Role" data={ROLES} value={role} onChange={setRole} />
      <AgentFinder
        taken={toRun ? members.map(({ id }) => id) : stored}
        onChoose={(agent) => void choose(agent)}
      />
      {toRun && team && (
        <Checkbox
          label="Also keep it in the team, for later runs"
          checked={keep}
          onChange={() => setKeep(!keep)}
        />
      )}
      <Notice>{join.problem ?? add.problem}</Notice>
    </Stack>
  );
}

export function AddAgentsDialog({ onClose }: { onClose: () => void }) {
  const { open, team, members } = useScene();
  const present = open ? members : (team?.members.map(({ agent }) => agent) ?? []);
  return (
    <Dialog title="Add agents" onClose={onClose}>
      <Stack>
        <Text c="dimmed">
          {open
            ? 'The Leader can give a newcomer work from its next task.'
            : 'They take part from the next run.'}
        </Text>
        <AddAgents toRun={open} />
        <Group gap="xs">
          {present.map((member) => (
            <AgentFace key={member.id} agent={member} />
          ))}
        </Group>
      </Stack>
    </Dialog>
  );
}
