import { Button, Drawer, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { graphql, useCommand, useLive } from '../../api';
import { Part, Scope } from '../../requests';
import { AgentFace, formatCount, Loaded, Markdown, Notice, StatusBadge, Fold, Output } from '../../ui';
import { WriteTo, type Mission, type Task } from '../documents';
import { usePlace } from '../places';
import { ProvenReview } from '../result/documents';
import { Proof } from '../result/proof';
import { useScene } from '../scene';
import { Alternatives } from './alternatives';
import { NoteDialog } from './note-dialog';
import { OverrideButton } from './override-button';
import { isCrowded, stageOf } from './task-list';

const Briefs = graphql(`
  query Briefs($id: ID!, $after: String) {
    mission(id: $id) {
      tasks(first: 1000, after: $after) {
        nodes {
          id
          brief
          case
          criteria
          scope
        }
      }
    }
  }
`);

const TaskReviews = graphql(
  `
    query TaskReviews($id: ID!, $task: ID!, $cycle: Int!) {
      mission(id: $id) {
        reviews(task: $task, cycle: $cycle, newestFirst: true) {
          nodes {
            text
            ...ProvenReview
          }
        }
      }
    }
  `,
  [ProvenReview],
);

function TaskDetails({ mission, task }: { mission: Mission; task: Task }) {
  const { lookOf, open } = useScene();
  // The briefs of a whole batch are too much to fetch again at every change.
  const live = useLive(Briefs, { id: mission.id, after: task.page }, { once: isCrowded(mission) });
  const judged = useLive(TaskReviews, { id: mission.id, task: task.id, cycle: mission.cycle });
  const stage = stageOf(mission, task);
  const write = useCommand(WriteTo, { inline: true });
  const [writing, setWriting] = useState(false);
  const active = task.state === 'producing' || task.state === 'verifying';
  return (
    <Loaded live={judged.data ? live : { ...judged, data: undefined }}>
      {({ mission: found }) => {
        const {
          brief = '',
          criteria = [],
          scope,
          case: given,
        } = found?.tasks.nodes.find(({ id }) => id === task.id) ?? {};
        const reviews = judged.data?.mission?.reviews.nodes ?? [];
        return (
          <Stack style={{ overflowWrap: 'anywhere' }}>
            <Group gap="xs">
              <StatusBadge status={task.state} />
              <AgentFace agent={lookOf(task.worker)} size={20} decorative />
              <Text size="sm" c="dimmed">
                {lookOf(task.worker).name}, {formatCount(task.attempts, 'attempt')}
              </Text>
            </Group>
            <Notice tone="amber">{task.obstacle?.reason}</Notice>
            {stage && (
              <Part label="Stage">
                <Text>{stage}</Text>
              </Part>
            )}
            {given && (
              <Part label="Case">
                <Output>{given}</Output>
              </Part>
            )}
            <Part label="Brief">
              <Markdown>{brief}</Markdown>
            </Part>
            <Scope paths={scope} />
            <Alternatives task={task} />
            {reviews.length === 0 && (
              <Part label="Criteria">
                {criteria.map((text, index) => (
                  <Text key={index}>
                    {index + 1}. {text}
                  </Text>
                ))}
              </Part>
            )}
            <Group gap="xs">
              {active && (
                <Button size="xs" variant="default" onClick={() => setWriting(true)}>
                  Write to its agent
                </Button>
              )}
              {reviews.length > 0 && (open || mission.status === 'failed') && task.state !== 'cancelled' && (
                <OverrideButton
                  mission={mission.id}
                  task={task.id}
                  verdict={task.state === 'done' ? 'fail' : 'pass'}
                />
              )}
            </Group>
            {reviews.map((review, index) => (
              <Fold
                key={review.id}
                open={index === 0}
                summary={
                  <>
                    <Text span fw={500} flex={1}>
                      Attempt {review.attempt}
                    </Text>
                    <StatusBadge status={review.outcome ?? 'verifying'} />
                  </>
                }
              >
                <Stack gap="sm" mt="xs">
                  <Part label="The Worker's claim">
                    <Markdown>{review.text}</Markdown>
                  </Part>
                  <Proof review={review} />
                </Stack>
              </Fold>
            ))}
            {writing && (
              <NoteDialog
                title="Write to the task's agent"
                label="It reads this before its next step."
                action="Send"
                command={write}
                onSubmit={(text) => write.run({ mission: mission.id, to: task.id, text })}
                onClose={() => setWriting(false)}
              />
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}

export function TaskDrawer({ mission }: { mission: Mission }) {
  const [place, go] = usePlace();
  const task = mission.tasks.nodes.find(({ id }) => id === place.task);
  return (
    <Drawer
      opened={task !== undefined}
      size={560}
      title={task?.title}
      closeOnEscape={!place.evidence}
      onClose={() => go({ task: undefined })}
    >
      {task && <TaskDetails key={task.id} mission={mission} task={task} />}
    </Drawer>
  );
}
