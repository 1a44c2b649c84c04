import { ActionIcon, Box, Drawer, Group, SegmentedControl, Stack } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useNavigate } from '@tanstack/react-router';
import { PanelRight, Target } from 'lucide-react';
import { useState } from 'react';
import { oneOf } from '../editing/search-parameters';
import { MissionRequests } from '../requests';
import { EmptyState, Notice, TextLink } from '../ui';
import { Composer } from './composer/composer';
import { Outbox } from './composer/outbox-list';
import type { Mission } from './documents';
import { FeedList } from './feed/feed-list';
import { Streaming } from './feed/streaming';
import { useFeed } from './feed/use-feed';
import { HistoryView } from './history/history-view';
import { LiveTeam } from './live-team';
import { usePlace, SHOWN } from './places';
import classes from './run.module.css';
import { useScene } from './scene';
import { TasksView } from './tasks/tasks-view';

function Conversation({ mission }: { mission: Mission }) {
  const { waiting } = useScene();
  const feed = useFeed({ mission: mission.id });
  const { status, reason } = mission;
  return (
    <FeedList label="Conversation" feed={feed}>
      <Streaming entries={feed.entries} />
      <Outbox
        scope={mission.id}
        shown={(commit) => feed.entries?.some((entry) => entry.commit === commit) ?? false}
      />
      <Stack mt="xs">
        {waiting && <MissionRequests mission={waiting} />}
        {status !== 'waiting' && <Notice tone={status === 'failed' ? 'red' : 'blue'}>{reason}</Notice>}
        {mission.result && mission.endedAt && (
          <Notice tone="blue">
            <TextLink
              underline="always"
              to="/missions/$missionId/$view"
              params={{ missionId: mission.id, view: 'result' }}
            >
              See the result, its files and its proof
            </TextLink>
          </Notice>
        )}
      </Stack>
    </FeedList>
  );
}

function BeforeTheRun() {
  const { team } = useScene();
  return (
    <div className={classes.scroll}>
      <Stack className={classes.column}>
        {team?.modelProblem && (
          <Notice tone="amber">
            {team.modelProblem}{' '}
            <TextLink to="/settings" underline="always">
              Open settings
            </TextLink>
          </Notice>
        )}
        <EmptyState icon={Target} title="Give this team a mission">
          {team?.purpose ||
            'Say what you want done. The lead plans it, and nothing counts until it is verified.'}
        </EmptyState>
      </Stack>
    </div>
  );
}

export function RunView() {
  const { team, mission } = useScene();
  const [{ show }, go] = usePlace();
  const navigate = useNavigate();
  const wide = useMediaQuery('(min-width: 75em)', true, { getInitialValueInEffect: false });
  const [toggled, setToggled] = useState<{ wide: boolean }>();
  const panel = wide !== (toggled?.wide === wide);
  const toggle = () => setToggled(toggled?.wide === wide ? undefined : { wide });
  const tasks = mission?.tasks.nodes ?? [];
  const parts = [
    { value: '', label: 'Conversation' },
    {
      value: 'tasks',
      label: `Tasks ${tasks.filter(({ state }) => state === 'done').length}/${tasks.length}`,
    },
    { value: 'history', label: 'History' },
  ];

  return (
    <>
      <div className={classes.main}>
        <Group px="var(--side)" py={6}>
          {mission && (
            <SegmentedControl
              size="xs"
              aria-label="Show"
              data={parts}
              value={show ?? ''}
              onChange={(part) => go({ show: oneOf(SHOWN, part), at: undefined })}
            />
          )}
          <ActionIcon
            ml="auto"
            variant="subtle"
            color="gray"
            aria-label="Live team"
            aria-expanded={panel}
            onClick={toggle}
          >
            <PanelRight size={16} />
          </ActionIcon>
        </Group>
        {!mission ? (
          <BeforeTheRun />
        ) : show === 'history' ? (
          <HistoryView mission={mission.id} />
        ) : show ? (
          <TasksView mission={mission} />
        ) : (
          <Conversation mission={mission} />
        )}
        {!show && mission?.status !== 'stopped' && (
          <Box px="var(--side)" pb={12} pt={4}>
            <div className={classes.column}>
              {!mission && <Outbox scope={team?.id ?? ''} />}
              <Composer
                team={team?.id}
                mission={mission}
                onTeam={(teamId) =>
                  void navigate({ to: '/teams/$teamId/$view', params: { teamId, view: 'run' } })
                }
              />
            </div>
          </Box>
        )}
      </div>
      {wide && panel && (
        <aside className={classes.side} aria-label="Live team">
          <Box fw={600} mb={6} px={6}>
            Live team
          </Box>
          <LiveTeam />
        </aside>
      )}
      <Drawer opened={!wide && panel} onClose={toggle} title="Live team" size={320}>
        <LiveTeam />
      </Drawer>
    </>
  );
}
