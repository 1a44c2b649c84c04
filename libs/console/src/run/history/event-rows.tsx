import { Button, Text } from '@mantine/core';
import { Facts, Fold, formatClock, Output, personOf, Row, Rows } from '../../ui';
import { useScene } from '../scene';
import type { LoggedEvent } from './documents';

const SHOWN_CHARACTERS = 20_000;

function Data({ data }: { data: unknown }) {
  const text = JSON.stringify(data, null, 2);
  const more = text.length > SHOWN_CHARACTERS ? '\n… `musterlog events --json` gives the rest.' : '';
  return <Output>{text.slice(0, SHOWN_CHARACTERS) + more}</Output>;
}

export function EventRows({
  label,
  events,
  onGo,
}: {
  label: string;
  events: LoggedEvent[];
  onGo: (position: number) => void;
}) {
  const { lookOf } = useScene();
  const goTo = (position: number, text: string) => (
    <Button size="compact-xs" variant="subtle" color="gray" onClick={() => onGo(position)}>
      {text} {position}
    </Button>
  );
  return (
    <Rows label={label}>
      {events.map(({ cursor, position, type, at, data, task, aggregate, actor, cause }) => (
        <Row
          key={cursor}
          actions={
            <>
              {cause?.position && goTo(cause.position, 'Caused by')}
              {goTo(position, 'Position')}
            </>
          }
        >
          <Fold
            summary={
              <Facts>
                <Text span size="sm" ff="monospace" c="var(--mantine-color-text)">
                  {type}
                </Text>
                <span>{aggregate.kind === 'thread' ? aggregate.id : aggregate.kind}</span>
                {task && <span>task {task}</span>}
                <span>by {actor.kind === 'agent' ? lookOf(actor.id).name : personOf(actor.id)}</span>
                <span>{formatClock(at)}</span>
              </Facts>
            }
          >
            <Data data={data} />
          </Fold>
        </Row>
      ))}
    </Rows>
  );
}
