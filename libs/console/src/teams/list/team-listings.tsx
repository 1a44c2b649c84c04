import { Group, Stack, Table, Text, VisuallyHidden } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ModelFlag } from '../../agents';
import list from '../../editing/list.module.css';
import { AgentFaces, draggable, formatCount, StatusBadge } from '../../ui';
import { TeamAvatar, TeamCover } from '../team-look';
import classes from '../teams.module.css';
import type { Listed } from './documents';

interface Props {
  teams: Listed[];
  menu: (team: Listed) => ReactNode;
}

const Name = ({ team }: { team: Listed }) => (
  <Link to="/teams/$teamId" params={{ teamId: team.id }} className={list.link} draggable={false}>
    {team.name}
  </Link>
);
const State = ({ team }: { team: Listed }) => <StatusBadge status={team.live ? 'live' : 'offline'} />;

export function TeamCards({ teams, menu }: Props) {
  return (
    <div className={classes.cards}>
      {teams.map((team) => (
        <article
          key={team.id}
          aria-label={team.name}
          className={classes.card}
          {...draggable('team', team.id)}
        >
          <TeamCover team={team} height={56} />
          <Stack gap={4} px="md" pb="sm" flex={1}>
            <Group justify="space-between" align="flex-end" h={30}>
              <span className={classes.badge}>
                <TeamAvatar team={team} size={40} />
              </span>
              <State team={team} />
            </Group>
            <Name team={team} />
            <Text size="sm" c="dimmed" lineClamp={2} flex={1} style={{ overflowWrap: 'anywhere' }}>
              {team.purpose}
            </Text>
            <Group gap="xs" mt={6} wrap="nowrap">
              <AgentFaces agents={team.members.map(({ agent }) => agent)} size={22} most={4} />
              <Text size="xs" c="dimmed" flex={1}>
                {formatCount(team.members.length, 'member')}
              </Text>
              <span className={list.above}>
                <ModelFlag problem={team.modelProblem} compact />
              </span>
              <span className={list.above}>{menu(team)}</span>
            </Group>
          </Stack>
        </article>
      ))}
    </div>
  );
}

export function TeamTable({ teams, menu }: Props) {
  return (
    <Table layout="fixed" verticalSpacing={8}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Team</Table.Th>
          <Table.Th w={140} visibleFrom="sm">
            Category
          </Table.Th>
          <Table.Th w={80} visibleFrom="sm">
            Members
          </Table.Th>
          <Table.Th w={92}>State</Table.Th>
          <Table.Th w={48}>
            <VisuallyHidden>Actions</VisuallyHidden>
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {teams.map((team) => (
          <Table.Tr key={team.id} className={list.row} {...draggable('team', team.id)}>
            <Table.Td>
              <Group gap="sm" wrap="nowrap">
                <TeamAvatar team={team} size={32} />
                <div className={list.names}>
                  <Name team={team} />
                  <Text size="xs" c="dimmed" truncate>
                    {team.purpose}
                  </Text>
                </div>
                <ModelFlag problem={team.modelProblem} compact />
              </Group>
            </Table.Td>
            <Table.Td visibleFrom="sm">
              <Text size="sm" c="dimmed" truncate>
                {team.category.name}
              </Text>
            </Table.Td>
            <Table.Td visibleFrom="sm">{team.members.length}</Table.Td>
            <Table.Td>
              <State team={team} />
            </Table.Td>
            <Table.Td>
              <span className={list.above}>{menu(team)}</span>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
