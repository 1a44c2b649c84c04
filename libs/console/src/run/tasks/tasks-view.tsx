import { Stack } from '@mantine/core';
import { Workflow } from 'lucide-react';
import { Section } from '../../editing/setting';
import { StageProgress } from '../../protocols/progress';
import { TaskGraph } from '../../requests';
import { EmptyState, Notice } from '../../ui';
import type { Mission } from '../documents';
import { usePlace } from '../places';
import classes from '../run.module.css';
import { useScene } from '../scene';
import { isCrowded, TaskList } from './task-list';
import { Timeline } from './timeline';

export function TasksView({ mission }: { mission: Mission }) {
  const { lookOf } = useScene();
  const [, go] = usePlace();
  const tasks = mission.tasks.nodes;
  return (
    <div className={classes.scroll}>
      {tasks.length === 0 ? (
        <EmptyState icon={Workflow} title="No tasks">
          They show here once a plan is accepted. A direct answer needs none.
        </EmptyState>
      ) : (
        <Stack gap={28}>
          {mission.emptyPools.length > 0 && <Notice tone="amber">{mission.reason}</Notice>}
          {mission.protocol && mission.protocol.stages.length > 0 && (
            <Section title="Stages" description={`Of the protocol “${mission.protocol.name}”.`}>
              <StageProgress protocol={mission.protocol} ended={mission.endedAt !== null} />
            </Section>
          )}
          {isCrowded(mission) ? (
            <Section title="Tasks">
              <TaskList mission={mission} />
            </Section>
          ) : (
            <>
              <Section title="Task graph">
                <TaskGraph
                  tasks={tasks.map((task) => ({ ...task, agent: lookOf(task.worker) }))}
                  onSelect={(task) => go({ task })}
                />
              </Section>
              <Section title="Attempts">
                <Timeline mission={mission} onSelect={(task) => go({ task })} />
              </Section>
            </>
          )}
        </Stack>
      )}
    </div>
  );
}
