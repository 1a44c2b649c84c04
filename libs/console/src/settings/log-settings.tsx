import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useCommand, useLive } from '../api';
import { Panel, Section, Setting } from '../editing/setting';
import { Facts, formatCount, formatMoment, Loaded, Row, Rows, TextLink } from '../ui';
import { Check, LogStanding, Rebuild, RetryParked, type Parked, type Replay } from './log-documents';

function standingOf(replay: Replay | undefined): string {
  if (!replay) return 'What you see is built from the log. Building it again stops nothing.';
  const { kind, state, phase, commits, totalCommits, events, documents, differenceCount, problem } = replay;
  const when = formatMoment(replay.startedAt);
  if (state === 'switched') return `Rebuilt from ${formatCount(events, 'event')}, ${when}.`;
  if (state === 'equal') return `Equal to the log in all ${formatCount(documents, 'document')}, ${when}.`;
  if (state === 'different')
    return `Different from the log in ${formatCount(differenceCount, 'place')}, ${when}. A rebuild repairs that.`;
  if (state === 'failed') return `The ${kind} failed, and changed nothing. ${problem ?? ''}`;
  if (phase === 'waiting') return 'Waiting for the memory service…';
  if (phase === 'indexing') return 'Building the search indexes…';
  if (phase === 'comparing') return `Comparing: ${formatCount(documents, 'document')} so far…`;
  return `Projecting: ${commits.toLocaleString('en')} of ${formatCount(totalCommits, 'commit')}…`;
}

function ReadModels({ replay }: { replay: Replay | undefined }) {
  const check = useCommand(Check);
  const rebuild = useCommand(Rebuild);
  const running = replay?.state === 'running' ? replay : undefined;
  return (
    <Setting label="Read models and search indexes" meaning={standingOf(replay)} layout="end">
      <Stack gap={6}>
        <Group gap={6} wrap="nowrap">
          <Button
            size="xs"
            variant="default"
            loading={check.pending}
            disabled={Boolean(running)}
            onClick={() => void check.run({})}
          >
            Check
          </Button>
          <Button
            size="xs"
            variant="default"
            loading={rebuild.pending}
            disabled={running?.kind === 'rebuild'}
            onClick={() => void rebuild.run({})}
          >
            Rebuild
          </Button>
        </Group>
        {running && (
          <Progress
            size="sm"
            aria-label="Replay"
            value={(100 * running.commits) / (running.totalCommits || 1)}
          />
        )}
      </Stack>
    </Setting>
  );
}

function ParkedRows({ parked }: { parked: Parked[] }) {
  return (
    <Rows label="Parked messages">
      {parked.map(({ sequence, ownerKind, owner, reason, readers, parkedAt }) => (
        <Row key={sequence}>
          <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
            {reason}
          </Text>
          <Facts>
            <span>Message {sequence}</span>
            {ownerKind === 'mission' ? (
              <TextLink underline="always" inherit to="/missions/$missionId" params={{ missionId: owner }}>
                {owner}
              </TextLink>
            ) : (
              <span>
                {ownerKind} {owner}
              </span>
            )}
            <span>holds up: {readers.join(', ')}</span>
            <span>since {formatMoment(parkedAt)}</span>
          </Facts>
        </Row>
      ))}
    </Rows>
  );
}

export function LogSettings() {
  const live = useLive(LogStanding, {});
  const retry = useCommand(RetryParked);
  async function tryAgain() {
    const left = (await retry.run({}))?.retryParkedCommits.length;
    if (left) notifications.show({ color: 'red', message: `Still parked: ${formatCount(left, 'message')}.` });
    live.reload();
  }
  return (
    <Section
      title="The log"
      description="It holds all that has happened, and everything else follows from it."
    >
      <Loaded live={live}>
        {({ retentionDays, replays: [replay], parkedCommits: parked }) => (
          <Stack gap="sm">
            <Panel>
              <ReadModels replay={replay} />
              <Setting
                label="Parked messages"
                meaning={
                  parked.length > 0
                    ? `${formatCount(parked.length, 'message')} cannot be used. Only what needs one waits.`
                    : 'Nothing is parked.'
                }
                layout="end"
              >
                <Button
                  size="xs"
                  variant="default"
                  disabled={parked.length === 0}
                  loading={retry.pending}
                  onClick={() => void tryAgain()}
                >
                  Retry
                </Button>
              </Setting>
              <Setting
                label="Retention"
                meaning="MUSTERLOG_RETENTION_DAYS erases each mission that long after its end."
                layout="end"
              >
                <Text size="sm">
                  {retentionDays === null ? 'Kept for ever' : formatCount(retentionDays, 'day')}
                </Text>
              </Setting>
            </Panel>
            {parked.length > 0 && <ParkedRows parked={parked} />}
            {replay?.state === 'different' && (
              <Rows label="Differences">
                {replay.differences.map(({ collection, id, kind, fields }) => (
                  <Row key={`${collection} ${id}`}>
                    <Facts>
                      <span>{collection}</span>
                      <span>{id}</span>
                      <span>{[kind, ...fields].join(' ')}</span>
                    </Facts>
                  </Row>
                ))}
              </Rows>
            )}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
