import { Button } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import { PageTitle, sentenceCase, titleOf } from '../ui';
import tabs from '../ui/tabs.module.css';
import { AgentsView } from './agents/agents-view';
import { Cards } from './cards/cards';
import { Header } from './header/header';
import { MemberChips } from './header/member-chips';
import { MemoryView } from './memory/memory-view';
import { rememberView, VIEWS, type View } from './places';
import { EvidenceDialog } from './result/evidence-dialog';
import { ResultView } from './result/result-view';
import { RunView } from './run-view';
import classes from './run.module.css';
import { SceneContext, type Scene } from './scene';
import { SetupView } from './setup/setup-view';
import { TaskDrawer } from './tasks/task-drawer';

export function TeamPage({ scene, view }: { scene: Scene; view: View }) {
  const { team, mission } = scene;
  useEffect(() => rememberView(view), [view]);
  const [details, setDetails] = useState(false);
  const offered = VIEWS.filter((name) => name !== 'setup' || !mission || team);
  return (
    <SceneContext value={scene}>
      <PageTitle>{mission ? titleOf(mission.goal) : scene.name}</PageTitle>
      <div className={classes.page}>
        <div className={classes.top}>
          <Header />
          <div className={classes.details} data-open={details || undefined}>
            <MemberChips />
            <Cards />
          </div>
          <nav aria-label="Views" className={tabs.tabs}>
            {offered.map((name) =>
              mission ? (
                <Link
                  key={name}
                  to="/missions/$missionId/$view"
                  params={{ missionId: mission.id, view: name }}
                  activeOptions={{ includeSearch: false }}
                >
                  {sentenceCase(name)}
                </Link>
              ) : (
                <Link
                  key={name}
                  to="/teams/$teamId/$view"
                  params={{ teamId: team?.id ?? '', view: name }}
                  activeOptions={{ includeSearch: false }}
                >
                  {sentenceCase(name)}
                </Link>
              ),
            )}
            <Button
              hiddenFrom="sm"
              ml="auto"
              size="compact-sm"
              variant="subtle"
              color="gray"
              aria-expanded={details}
              onClick={() => setDetails(!details)}
            >
              Details
            </Button>
          </nav>
        </div>
        <div className={classes.body}>
          {view === 'agents' ? (
            <AgentsView />
          ) : view === 'memory' ? (
            <MemoryView />
          ) : view === 'result' ? (
            <ResultView />
          ) : view === 'setup' && team ? (
            <SetupView team={team} />
          ) : (
            <RunView />
          )}
        </div>
      </div>
      {mission && <TaskDrawer mission={mission} />}
      {mission && <EvidenceDialog mission={mission.id} />}
    </SceneContext>
  );
}
