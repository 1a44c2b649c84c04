import { SegmentedControl, Table, Text } from '@mantine/core';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Target } from 'lucide-react';
import { graphql, useLive, type Scalar } from '../api';
import classes from '../editing/list.module.css';
import {
  ButtonLink,
  EmptyState,
  formatUsd,
  Loaded,
  Page,
  PageHeader,
  sentenceCase,
  StatusBadge,
  TimeAgo,
  titleOf,
  Pager,
  usePages,
} from '../ui';

const ListedMissions = graphql(`
  query ListedMissions($status: [MissionStatus!], $after: String) {
    missions(status: $status, after: $after, first: 50) {
      nodes {
        id
        goal
        status
        startedAt
        team {
          name
        }
        usage {
          usd
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const FILTERS = {
  all: undefined,
  open: ['planning', 'running', 'waiting', 'sleeping', 'paused'],
  finished: ['delivered', 'answered'],
  failed: ['failed', 'stopped'],
} satisfies Record<string, Scalar<'MissionStatus'>[] | undefined>;
const CHOICES = (['all', 'open', 'finished', 'failed'] as const).map((value) => ({
  value,
  label: sentenceCase(value),
}));

export function MissionsPage() {
  const { show } = useSearch({ from: '/missions' });
  const navigate = useNavigate();
  return (
    <Page>
      <PageHeader
        title="Missions"
        description="Every run of every team, newest first."
        actions={
          <SegmentedControl
            size="xs"
            aria-label="Show"
            data={CHOICES}
            value={show ?? 'all'}
            onChange={(next) =>
              void navigate({ to: '/missions', search: { show: next === 'all' ? undefined : next } })
            }
          />
        }
      />
      <MissionList key={show} status={FILTERS[show ?? 'all']} />
    </Page>
  );
}

function MissionList({ status }: { status?: Scalar<'MissionStatus'>[] }) {
  const pages = usePages();
  const live = useLive(ListedMissions, { status, after: pages.after });
  return (
    <Loaded live={live}>
      {({ missions: { nodes, pageInfo } }) =>
        nodes.length === 0 && !pages.after ? (
          <EmptyState
            icon={Target}
            title={status ? 'No such missions' : 'No missions yet'}
            action={
              <ButtonLink to="/teams" variant="default">
                Choose a team
              </ButtonLink>
            }
          >
            Open a team and tell it what you want done.
          </EmptyState>
        ) : (
          <>
            <Table layout="fixed" verticalSpacing={8}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Mission</Table.Th>
                  <Table.Th w={116}>Status</Table.Th>
                  <Table.Th w={120} visibleFrom="sm">
                    Started
                  </Table.Th>
                  <Table.Th w={96} visibleFrom="sm" ta="right">
                    Cost
                  </Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {nodes.map((mission) => (
                  <Table.Tr key={mission.id} className={classes.row}>
                    <Table.Td>
                      <Link
                        to="/missions/$missionId"
                        params={{ missionId: mission.id }}
                        className={classes.link}
                      >
                        {titleOf(mission.goal)}
                      </Link>
                      <Text size="xs" c="dimmed" truncate>
                        {mission.team.name}
                      </Text>
                    </Table.Td>
                    <Table.Td>
                      <StatusBadge status={mission.status} />
                    </Table.Td>
                    <Table.Td visibleFrom="sm" c="dimmed">
                      <TimeAgo at={mission.startedAt} />
                    </Table.Td>
                    <Table.Td visibleFrom="sm" ta="right">
                      {formatUsd(mission.usage.usd)}
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
            <Pager pages={pages} pageInfo={pageInfo} />
          </>
        )
      }
    </Loaded>
  );
}
