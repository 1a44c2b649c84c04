import { Group, Text, UnstyledButton } from '@mantine/core';
import { graphql, useLive, type ResultOf } from '../../api';
import { colourOf, formatDuration, labelOf, StatusDot, useNow, type Status } from '../../ui';
import type { Mission, Task } from '../documents';
import classes from './timeline.module.css';

const ReviewTimes = graphql(`
  query ReviewTimes($id: ID!, $cycle: Int!) {
    mission(id: $id) {
      reviews(cycle: $cycle, first: 1000) {
        nodes {
          task
          attempt
          openedAt
          closedAt
          outcome
        }
      }
    }
  }
`);

type Review = NonNullable<ResultOf<typeof ReviewTimes>['mission']>['reviews']['nodes'][number];

const LEGEND: Status[] = ['producing', 'verifying', 'passed', 'rejected', 'inconclusive'];

/** Each attempt is its producing, and then its reviews. An attempt that was never handed in has no known end but the next. */
function spansOf({ id, history, state }: Task, reviews: Review[], now: number) {
  return history.flatMap(({ number, startedAt }, index) => {
    const own = reviews.filter(({ task, attempt }) => task === id && attempt === number);
    const end =
      own[0]?.openedAt ?? history[index + 1]?.startedAt ?? (state === 'producing' ? null : startedAt);
    const span = (status: Status, from: string, to: string | null) => ({
      number,
      status,
      from: Date.parse(from),
      to: to ? Date.parse(to) : now,
    });
    return [
      span('producing', startedAt, end),
      ...own.map((review) => span(review.outcome ?? 'verifying', review.openedAt, review.closedAt)),
    ];
  });
}

export function Timeline({ mission, onSelect }: { mission: Mission; onSelect: (task: string) => void }) {
  const reviews =
    useLive(ReviewTimes, { id: mission.id, cycle: mission.cycle }).data?.mission?.reviews.nodes ?? [];
  const now = useNow(mission.endedAt ? 3_600_000 : 1000);
  const lanes = mission.tasks.nodes.map((task) => ({
    task,
    spans: spansOf(task, reviews, mission.endedAt ? Date.parse(mission.endedAt) : now),
  }));
  const times = lanes.flatMap(({ spans }) => spans.flatMap(({ from, to }) => [from, to]));
  const first = Math.min(...times);
  const length = Math.max(1, Math.max(...times) - first);
  return (
    <>
      {lanes.map(({ task, spans }) => (
        <UnstyledButton key={task.id} className={classes.lane} onClick={() => onSelect(task.id)}>
          <Text span inherit truncate>
            {task.title}
          </Text>
          <span className={classes.track}>
            {spans.map(({ number, status, from, to }, index) => {
              const says = `Attempt ${number}: ${labelOf(status)}, ${formatDuration((to - from) / 1000)}`;
              const place = {
                left: `${(100 * (from - first)) / length}%`,
                width: `${(100 * (to - from)) / length}%`,
              };
              return (
                <span
                  key={index}
                  role="img"
                  aria-label={says}
                  title={says}
                  className={classes.span}
                  style={{ ...place, background: colourOf(status) }}
                />
              );
            })}
          </span>
        </UnstyledButton>
      ))}
      <Group gap="4px 14px" mt="xs" fz="xs" c="dimmed">
        {LEGEND.map((status) => (
          <Group key={status} gap={5}>
            <StatusDot status={status} decorative />
            {labelOf(status)}
          </Group>
        ))}
        <Text inherit ml="auto">
          {formatDuration(length / 1000)} in all
        </Text>
      </Group>
    </>
  );
}
