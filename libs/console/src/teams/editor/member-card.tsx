import {
  ActionIcon,
  Box,
  Button,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Text,
  TextInput,
} from '@mantine/core';
import { Crown, X } from 'lucide-react';
import type { ChangeEvent } from 'react';
import { ModelFlag } from '../../agents';
import type { Draft } from '../../editing/use-draft';
import { AgentFace, type Look } from '../../ui';
import { changeMember, mayReportTo, withoutMember, type Membership, type TeamDraft } from './team-draft';

const ROLES = [
  { value: 'worker', label: 'Worker' },
  { value: 'verifier', label: 'Verifier' },
  { value: 'leader', label: 'Only leads' },
];

interface Props {
  member: Membership;
  draft: Draft<TeamDraft>;
  agentOf: (id: string) => Look & { position?: string };
  problem: string | null | undefined;
}

export function MemberCard({ member, draft: { value, set }, agentOf, problem }: Props) {
  const agent = agentOf(member.agent);
  const change = (changes: Partial<Membership>) => set(changeMember(value, member.agent, changes));
  const others = value.members
    .filter((other) => other !== member)
    .map((other) => ({ value: other.agent, label: agentOf(other.agent).name }));
  const link = (field: 'reportsTo' | 'trusts') => ({
    value: member[field] ?? '',
    onChange: (event: ChangeEvent<HTMLSelectElement>) =>
      change({ [field]: event.currentTarget.value || null }),
  });
  const mode = (field: 'rag' | 'work', on: string) => ({
    data: [
      { value: 'null', label: 'Team' },
      { value: 'true', label: on },
      { value: 'false', label: 'Off' },
    ],
    value: String(member.modes[field]),
    onChange: (event: ChangeEvent<HTMLSelectElement>) =>
      change({
        modes: { ...member.modes, [field]: JSON.parse(event.currentTarget.value) as boolean | null },
      }),
  });

  return (
    <Paper withBorder p="sm" role="group" aria-label={agent.name}>
      <Group gap="sm" wrap="nowrap" mb="xs">
        <AgentFace agent={agent} size={32} decorative />
        <Box flex={1} miw={0}>
          <Text fw={500} truncate>
            {agent.name}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {agent.position}
          </Text>
        </Box>
        <ModelFlag problem={problem} compact />
        {value.lead === member.agent ? (
          <Group gap={5} c="var(--tone-amber)" fz="xs" fw={500} px="xs">
            <Crown size={14} />
            Lead
          </Group>
        ) : (
          <Button size="xs" variant="subtle" color="gray" onClick={() => set({ lead: member.agent })}>
            Make lead
          </Button>
        )}
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`Remove ${agent.name}`}
          onClick={() => set(withoutMember(value, member.agent))}
        >
          <X size={16} />
        </ActionIcon>
      </Group>
      <SimpleGrid
        type="container"
        cols={{ base: 2, '480px': 3, '740px': 6 }}
        spacing="xs"
        verticalSpacing="xs"
      >
        <NativeSelect
          size="xs"
          label="Role"
          data={ROLES}
          value={member.role}
          onChange={(event) => change({ role: event.currentTarget.value as Membership['role'] })}
        />
        <NativeSelect
          size="xs"
          label="Reports to"
          data={[
            { value: '', label: 'The lead' },
            ...others.filter((other) => mayReportTo(value.members, member.agent, other.value)),
          ]}
          {...link('reportsTo')}
        />
        <NativeSelect
          size="xs"
          label="Trusts most"
          data={[{ value: '', label: 'Nobody' }, ...others]}
          {...link('trusts')}
        />
        <NativeSelect size="xs" label="Memory search" {...mode('rag', 'On')} />
        <NativeSelect size="xs" label="Work mode" {...mode('work', 'Work')} />
        <TextInput
          size="xs"
          label="Map icon"
          placeholder="Its face"
          maxLength={32}
          value={member.icon ?? ''}
          onChange={(event) => change({ icon: event.currentTarget.value.trim() || null })}
        />
      </SimpleGrid>
    </Paper>
  );
}
