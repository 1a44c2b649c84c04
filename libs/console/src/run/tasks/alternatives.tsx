import { Group, Text, UnstyledButton } from '@mantine/core';
import { Part } from '../../requests';
import { StatusBadge } from '../../ui';
import type { Task } from '../documents';
import { usePlace } from '../places';
import classes from '../run.module.css';
import { useScene } from '../scene';

function useRivals({ alternative }: Task): Task[] {
  const tasks = useScene().mission?.tasks.nodes ?? [];
  return alternative === null ? [] : tasks.filter((task) => task.alternative === alternative);
}

/** Shows nothing for a task that is not one of several approaches. */
export function ChoiceBadge({ task }: { task: Task }) {
  const rivals = useRivals(task);
  if (rivals.length === 0) return null;
  if (task.chosen) return <StatusBadge status="chosen" />;
  return (
    <StatusBadge
      status="pending"
      label={rivals.some(({ chosen }) => chosen) ? 'Not chosen' : 'Alternative'}
    />
  );
}

export function Alternatives({ task }: { task: Task }) {
  const rivals = useRivals(task);
  const [, go] = usePlace();
  if (rivals.length === 0) return null;
  return (
    <Part label={`Approaches to “${task.alternative ?? ''}”. Only the one that the lead chooses is merged`}>
      {rivals.map((rival) => (
        <UnstyledButton
          key={rival.id}
          className={classes.seat}
          aria-current={rival.id === task.id}
          onClick={() => go({ task: rival.id })}
        >
          <Group gap="xs" wrap="nowrap">
            <Text flex={1} fw={rival.id === task.id ? 600 : undefined} truncate>
              {rival.title}
            </Text>
            <ChoiceBadge task={rival} />
          </Group>
        </UnstyledButton>
      ))}
    </Part>
  );
}
