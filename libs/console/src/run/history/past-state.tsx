import { Group, Stack, Text } from '@mantine/core';
import { Section } from '../../editing/setting';
import {
  Facts,
  Fold,
  formatCount,
  formatMoment,
  formatTokens,
  formatUsd,
  Output,
  Row,
  Rows,
  StatusBadge,
} from '../../ui';
import { useScene } from '../scene';
import type { Past } from './documents';

const MOST_ROWS = 50;

const rest = ({ length }: unknown[]) =>
  length > MOST_ROWS ? `The first ${MOST_ROWS} of ${length}.` : undefined;

export function PastState({ past }: { past: Past }) {
  const { lookOf } = useScene();
  const { status, reason, tasks, notes, files } = past;
  const threads = past.threads.filter((thread) => thread.status === 'open');
  return (
    <Stack gap="lg">
      <Stack gap={4} role="group" aria-label="State then">
        <Group gap="sm">
          {status ? <StatusBadge status={status} /> : <Text size="sm">Not yet started</Text>}
          <Facts>
            <span>{formatMoment(past.at)}</span>
            <span>{formatUsd(past.spentUsd)}</span>
            <span>{formatTokens(past.spentTokens)} tokens</span>
            {files.length > 0 && <span>{formatCount(files.length, 'knowledge file')}</span>}
          </Facts>
        </Group>
        {reason && (
          <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
            {reason}
          </Text>
        )}
      </Stack>
      {tasks.length > 0 && (
        <Section title="Tasks" description={rest(tasks)}>
          <Rows label="Tasks then">
            {tasks.slice(0, MOST_ROWS).map(({ id, title, state, attempts }) => (
              <Row key={id} actions={<StatusBadge status={state} />}>
                <Text size="sm">{title}</Text>
                <Facts>
                  <span>{id}</span>
                  <span>{formatCount(attempts, 'attempt')}</span>
                </Facts>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      {threads.length > 0 && (
        <Section title="Open threads" description={rest(threads)}>
          <Rows label="Threads then">
            {threads
              .slice(0, MOST_ROWS)
              .map(({ id, agent, task, activity, detail, steps, unread, latest }) => (
                <Row key={id} actions={<StatusBadge status={activity} />}>
                  <Text size="sm">{lookOf(agent).name}</Text>
                  <Facts>
                    <span>{id}</span>
                    {task && <span>task {task}</span>}
                    {detail && <span>{detail}</span>}
                    <span>{formatCount(steps, 'step')}</span>
                    {unread > 0 && <span>{unread} unread</span>}
                  </Facts>
                  {latest && (
                    <Text size="xs" c="dimmed" lineClamp={2}>
                      {latest}
                    </Text>
                  )}
                </Row>
              ))}
          </Rows>
        </Section>
      )}
      {notes.length > 0 && (
        <Section title="Whiteboard">
          <Rows label="Notes then">
            {notes.map(({ name, text }) => (
              <Row key={name}>
                <Fold summary={name}>
                  <Output>{text}</Output>
                </Fold>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
    </Stack>
  );
}
