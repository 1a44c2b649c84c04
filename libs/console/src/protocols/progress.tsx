import { Group, Stack, Text } from '@mantine/core';
import { useLive } from '../api';
import { Part } from '../requests/card';
import { Facts, formatCount, Row, Rows, StatusBadge, type Status } from '../ui';
import { Protocols, type ProtocolRun } from './documents';

const STATES: Partial<Record<string, Status>> = { running: 'running', done: 'done', skipped: 'skipped' };

export function Reasons({ protocol: { why, verification, stop } }: { protocol: ProtocolRun }) {
  const reasons = Object.entries({
    'Why the work is split this way': why,
    'How it will be verified': verification,
    'When it will stop': stop,
  });
  return (
    <Stack gap="sm" style={{ overflowWrap: 'anywhere', whiteSpace: 'pre-wrap' }}>
      {reasons.map(
        ([label, text]) =>
          text && (
            <Part key={label} label={label}>
              {text}
            </Part>
          ),
      )}
    </Stack>
  );
}

/** `ended` says that its mission has, which leaves a stage that was under way unfinished. */
export function StageProgress({
  protocol: { name, stages },
  ended,
}: {
  protocol: ProtocolRun;
  ended?: boolean;
}) {
  const defined = useLive(Protocols, {}, { once: true }).data?.protocols.find((one) => one.name === name);
  return (
    <Rows label="Stages">
      {stages.map(({ id, title, state, rounds, tasks, done, note }, index) => {
        const source = defined?.stages.find((stage) => stage.id === id)?.tasks;
        return (
          <Row key={id}>
            <Group gap="2px 12px">
              <Text fw={500} flex="1 1 120px">
                {index + 1}. {title}
              </Text>
              <Facts>
                {rounds > 1 && <span>{formatCount(rounds, source === 'merge' ? 'level' : 'round')}</span>}
                {tasks > 0 && (
                  <span>
                    {done.toLocaleString('en')} of {formatCount(tasks, source === 'cases' ? 'case' : 'task')}
                  </span>
                )}
              </Facts>
              {ended && state !== 'done' && state !== 'skipped' ? (
                <StatusBadge status="stopped" label={state === 'running' ? 'Not finished' : 'Not begun'} />
              ) : (
                <StatusBadge status={STATES[state] ?? 'pending'} />
              )}
            </Group>
            {note && (
              <Text size="sm" c="dimmed">
                {note}
              </Text>
            )}
          </Row>
        );
      })}
    </Rows>
  );
}
