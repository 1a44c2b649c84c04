import { Box, Button, Group, Stack, Text, TextInput, UnstyledButton } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { formatCount, labelOf, SomeOf, StatusBadge, StatusDot } from '../../ui';
import type { Mission, Task } from '../documents';
import { TASK_STATES, usePlace } from '../places';
import classes from '../run.module.css';
import { ChoiceBadge } from './alternatives';

/** It has too many tasks to draw, or to name each. */
export const isCrowded = ({ tasks }: Mission): boolean => tasks.nodes.length > 40;

export function stageOf({ protocol }: Mission, { stage, round }: Task): string | undefined {
  const found = protocol?.stages.find(({ id }) => id === stage);
  return found && found.rounds > 1 && round ? `${found.title}, round ${round}` : found?.title;
}

function poolOf({ emptyPools }: Mission, { id }: Task): string | undefined {
  const empty = emptyPools.find(({ tasks }) => tasks.includes(id));
  return empty && `The pool "${empty.pool}" has no worker`;
}

export function TaskLines({ mission, tasks }: { mission: Mission; tasks: Task[] }) {
  const [, go] = usePlace();
  return tasks.map((task) => (
    <UnstyledButton key={task.id} className={classes.seat} onClick={() => go({ task: task.id })}>
      <Group gap="xs" wrap="nowrap">
        <Box flex={1} miw={0}>
          <Text truncate>{task.title}</Text>
          <Text size="xs" c="dimmed" truncate>
            {[
              stageOf(mission, task),
              formatCount(task.attempts, 'attempt'),
              task.obstacle?.reason,
              poolOf(mission, task),
            ]
              .filter(Boolean)
              .join(' · ')}
          </Text>
        </Box>
        <ChoiceBadge task={task} />
        <StatusBadge status={task.overridden ? 'overridden' : task.state} />
      </Group>
    </UnstyledButton>
  ));
}

/** Counts by state, and the tasks that are stuck first. */
export function TaskList({ mission }: { mission: Mission }) {
  const [{ state: chosen }, go] = usePlace();
  const [words, setWords] = useState('');
  const groups = TASK_STATES.map((state) => ({
    state,
    tasks: mission.tasks.nodes.filter((task) => task.state === state),
  }));
  const found = groups
    .flatMap(({ state, tasks }) => ((chosen ?? state) === state ? tasks : []))
    .filter(({ id, title }) => `${id} ${title}`.toLowerCase().includes(words.trim().toLowerCase()));
  return (
    <Stack gap="sm">
      <Group gap={6} role="group" aria-label="Tasks by state">
        {groups.map(
          ({ state, tasks }) =>
            (tasks.length > 0 || state === chosen) && (
              <Button
                key={state}
                size="xs"
                variant={state === chosen ? 'filled' : 'default'}
                aria-pressed={state === chosen}
                leftSection={<StatusDot status={state} decorative />}
                onClick={() => go({ state: state === chosen ? undefined : state })}
              >
                {labelOf(state)} {tasks.length.toLocaleString('en')}
              </Button>
            ),
        )}
        <TextInput
          size="xs"
          ml="auto"
          aria-label="Find a task"
          placeholder="Find a task"
          leftSection={<Search size={14} />}
          value={words}
          onChange={(event) => setWords(event.currentTarget.value)}
        />
      </Group>
      {found.length === 0 && <Text c="dimmed">No task matches.</Text>}
      <div role="group" aria-label="Task list">
        <SomeOf key={chosen} items={found} first={20}>
          {(shown) => <TaskLines mission={mission} tasks={shown} />}
        </SomeOf>
      </div>
    </Stack>
  );
}
