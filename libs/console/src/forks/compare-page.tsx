import { NativeSelect } from '@mantine/core';
import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { Columns2 } from 'lucide-react';
import { useLive } from '../api';
import { NotFound } from '../frame/dead-ends';
import { EmptyState, Loaded, Notice, Page, PageHeader, titleOf } from '../ui';
import { Comparison } from './comparison';
import { ComparedMission, RecentMissions, type Compared } from './documents';

const ROUTE = '/missions/$missionId/compare';

function Beside({ mission, other }: { mission: Compared; other: string }) {
  return (
    <Loaded live={useLive(ComparedMission, { id: other })}>
      {({ mission: found }) =>
        found ? (
          <Comparison missions={[found, mission]} />
        ) : (
          <Notice tone="amber">There is no mission {other}.</Notice>
        )
      }
    </Loaded>
  );
}

/** A fork is set beside its original until another mission is chosen. */
function Choice({ mission }: { mission: Compared }) {
  const { id: missionId, origin } = mission;
  const chosen = useSearch({ from: ROUTE }).with ?? origin?.mission;
  const other = chosen === missionId ? undefined : chosen;
  const navigate = useNavigate();
  const recent = useLive(RecentMissions, {}).data?.missions.nodes ?? [];
  const choices = recent
    .filter(({ id }) => id !== missionId)
    .map(({ id, goal }) => ({ value: id, label: `${id}: ${titleOf(goal).slice(0, 60)}` }));
  const unlisted = choices.some(({ value }) => value === other)
    ? []
    : [{ value: other ?? '', label: other ?? 'Choose a mission' }];
  return (
    <>
      <PageHeader
        title="Compare missions"
        description="A fork's calls and cost are those since it was forked."
      />
      <NativeSelect
        label="Compare with"
        maw={520}
        mb="lg"
        value={other ?? ''}
        data={[...unlisted, ...choices]}
        onChange={({ currentTarget }) =>
          void navigate({ to: ROUTE, params: { missionId }, search: { with: currentTarget.value } })
        }
      />
      {other ? (
        <Beside mission={mission} other={other} />
      ) : (
        <EmptyState icon={Columns2} title="Choose the other mission">
          Their tasks, costs, results and files then stand side by side.
        </EmptyState>
      )}
    </>
  );
}

export function ComparePage() {
  const { missionId } = useParams({ from: ROUTE });
  return (
    <Page>
      <Loaded live={useLive(ComparedMission, { id: missionId })}>
        {({ mission }) => (mission ? <Choice mission={mission} /> : <NotFound />)}
      </Loaded>
    </Page>
  );
}
