import { Button, Text } from '@mantine/core';
import { useCommand, useLive } from '../api';
import {
  Facts,
  formatMoment,
  Loaded,
  Notice,
  Output,
  Pager,
  personOf,
  Row,
  Rows,
  sentenceCase,
  SomeOf,
  TimeAgo,
  usePages,
  type Look,
} from '../ui';
import { CancelEvent, WorldChanges, type World } from './documents';
import type { Change } from './world-draft';

function Happening({ title, data, changes }: { title: string; data: string | null; changes: unknown }) {
  const lines = ((changes ?? []) as Change<unknown>[]).map(({ op, path, value }) =>
    [op, path, value !== undefined && JSON.stringify(value)].filter(Boolean).join(' '),
  );
  return (
    <>
      <Text fw={500}>{title}</Text>
      {data && (
        <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
          {data}
        </Text>
      )}
      {lines.length > 0 && <Output>{lines.join('\n')}</Output>}
    </>
  );
}

export function WaitingEvents({
  mission,
  open,
  events,
}: {
  mission: string;
  open: boolean;
  events: World['scheduled'];
}) {
  const cancel = useCommand(CancelEvent);
  if (events.length === 0) return <Text c="dimmed">No event is waiting.</Text>;
  return (
    <SomeOf items={events} first={5}>
      {(shown) => (
        <Rows label="Waiting events">
          {shown.map(({ id, name, data, changes, at }) => (
            <Row
              key={id}
              actions={
                open && (
                  <Button
                    size="compact-sm"
                    variant="default"
                    aria-label={`Cancel ${name}`}
                    onClick={() => void cancel.run({ mission, event: id })}
                  >
                    Cancel
                  </Button>
                )
              }
            >
              <Happening title={name} data={data} changes={changes} />
              <Facts>
                <time dateTime={at}>
                  {open ? 'Due' : 'Was set for'} {formatMoment(at)}
                </time>
              </Facts>
            </Row>
          ))}
        </Rows>
      )}
    </SomeOf>
  );
}

export function WorldHistory({ mission, lookOf }: { mission: string; lookOf: (agent: string) => Look }) {
  const pages = usePages();
  const live = useLive(WorldChanges, { id: mission, after: pages.after });
  return (
    <Loaded live={live}>
      {({ mission: found }) =>
        found && (
          <>
            <Rows label="History">
              {found.environmentChanges.nodes.map(({ kind, at, by, problem, revision, ...change }, index) => (
                <Row key={index}>
                  <Happening {...change} />
                  <Notice tone="amber">{problem && `Its changes were not made. ${problem}`}</Notice>
                  <Facts>
                    <span>
                      {sentenceCase(kind)}
                      {by.kind === 'person' && ` by ${personOf(by.id)}`}
                      {by.kind === 'agent' && ` by ${lookOf(by.id).name}`}
                    </span>
                    <span>Revision {revision}</span>
                    <TimeAgo at={at} />
                  </Facts>
                </Row>
              ))}
            </Rows>
            <Pager pages={pages} pageInfo={found.environmentChanges.pageInfo} />
          </>
        )
      }
    </Loaded>
  );
}
