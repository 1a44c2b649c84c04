import { Box, Group, Text, UnstyledButton } from '@mantine/core';
import { useState } from 'react';
import { useLive } from '../api';
import { AgentFace, Loaded, StatusBadge, TimeAgo } from '../ui';
import { useStandsBy } from './cast';
import { FeedPage } from './feed/documents';
import { EntryText } from './feed/entry-text';
import classes from './run.module.css';
import { stateOf, useScene } from './scene';

function Contribution({ mission, agent }: { mission: string; agent: string }) {
  const live = useLive(FeedPage, {
    mission,
    agent,
    first: 20,
    kinds: ['reply', 'message', 'submission', 'verdict', 'result', 'request', 'plan'],
  });
  return (
    <Loaded live={live}>
      {(data) => {
        const entry = data.mission?.feed.nodes.find(({ from, kind }) => from.id === agent || kind === 'plan');
        if (!entry)
          return (
            <Text size="sm" c="dimmed">
              Nothing yet.
            </Text>
          );
        return (
          <>
            <Text size="xs" c="dimmed">
              {entry.title ?? 'Wrote'}, <TimeAgo at={entry.at} />
            </Text>
            <EntryText entry={entry} />
          </>
        );
      }}
    </Loaded>
  );
}

export function LiveTeam() {
  const { members, mission } = useScene();
  const [chosen, setChosen] = useState<string>();
  const standsBy = useStandsBy();
  const sorted = members.toSorted((one, other) => Number(standsBy(one)) - Number(standsBy(other)));
  return sorted.map((member) => {
    const { status, task } = stateOf(mission, member.id);
    const open = chosen === member.id;
    return (
      <div key={member.id}>
        <UnstyledButton
          className={classes.seat}
          aria-expanded={open}
          onClick={() => setChosen(open ? undefined : member.id)}
        >
          <Group gap={8} wrap="nowrap">
            <AgentFace agent={member} decorative />
            <Box flex={1} miw={0}>
              <Text size="sm" fw={500} truncate>
                {member.name}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {task ?? member.position}
              </Text>
            </Box>
            <StatusBadge status={status} />
          </Group>
        </UnstyledButton>
        {open && (
          <Box px={6} pb="sm" pt={4} style={{ overflowWrap: 'anywhere' }}>
            {mission ? (
              <Contribution mission={mission.id} agent={member.id} />
            ) : (
              <Text size="sm" c="dimmed">
                Nothing yet.
              </Text>
            )}
          </Box>
        )}
      </div>
    );
  });
}
