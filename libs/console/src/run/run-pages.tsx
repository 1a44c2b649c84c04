import { Navigate, useParams } from '@tanstack/react-router';
import { useState } from 'react';
import { fresh, useLive } from '../api';
import { oneOf } from '../editing/search-parameters';
import { StoredEntry } from '../editing/stored-entry';
import { NotFound } from '../frame/dead-ends';
import type { Waiting } from '../requests';
import { StoredTeam } from '../teams';
import { Loaded, Page } from '../ui';
import { Run, TeamRuns, type Mission, type Task } from './documents';
import { lastView, VIEWS } from './places';
import { sceneOf } from './scene';
import { LaterPages } from './tasks/later-pages';
import { TeamPage } from './team-page';

export function LatestRunPage() {
  const { teamId } = useParams({ from: '/teams/$teamId' });
  const live = fresh(useLive(TeamRuns, { team: teamId }));
  return (
    <Page>
      <Loaded live={live}>
        {({
          missions: {
            nodes: [latest],
          },
        }) =>
          latest ? (
            <Navigate replace to="/missions/$missionId" params={{ missionId: latest.id }} />
          ) : (
            <Navigate replace to="/teams/$teamId/$view" params={{ teamId, view: 'run' }} />
          )
        }
      </Loaded>
    </Page>
  );
}

export function LastViewPage() {
  const { missionId } = useParams({ from: '/missions/$missionId' });
  return <Navigate replace to="/missions/$missionId/$view" params={{ missionId, view: lastView() }} />;
}

export function NewRunPage() {
  const { teamId, view } = useParams({ from: '/teams/$teamId/$view' });
  const live = useLive(StoredTeam, { id: teamId });
  return (
    <StoredEntry key={teamId} live={live} entry={live.data?.team}>
      {(team) =>
        team ? <TeamPage scene={sceneOf(team)} view={oneOf(VIEWS, view) ?? 'run'} /> : <NotFound />
      }
    </StoredEntry>
  );
}

export function MissionPage() {
  const { missionId, view } = useParams({ from: '/missions/$missionId/$view' });
  const live = useLive(Run, { id: missionId });
  return (
    <StoredEntry key={missionId} live={live} entry={live.data?.mission}>
      {(mission) =>
        mission ? (
          <WithTeam mission={mission} waiting={live.data?.waiting ?? undefined} view={view} />
        ) : (
          <NotFound />
        )
      }
    </StoredEntry>
  );
}

function WithTeam({ mission, waiting, view }: { mission: Mission; waiting?: Waiting; view: string }) {
  const { id } = mission.team;
  const team = useLive(StoredTeam, { id: id ?? '' }, { pause: id === null }).data?.team ?? undefined;
  const [pages, setPages] = useState<Task[][]>([]);
  const tasks = { ...mission.tasks, nodes: mission.tasks.nodes.concat(...pages) };
  return (
    <>
      <TeamPage scene={sceneOf(team, { ...mission, tasks }, waiting)} view={oneOf(VIEWS, view) ?? 'run'} />
      <LaterPages mission={mission.id} before={mission.tasks} onPages={setPages} />
    </>
  );
}
