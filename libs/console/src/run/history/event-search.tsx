import { Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { useLive } from '../../api';
import { Loaded, Pager, usePages } from '../../ui';
import { Events } from './documents';
import { EventRows } from './event-rows';
import { useLatest } from './use-latest';

const RECENT_COMMITS = 15;
const FIELDS = { containing: 'Text', type: 'Type', aggregate: 'Thread', task: 'Task' } as const;

type Filter = Partial<Record<keyof typeof FIELDS, string>>;
interface Props {
  mission: string;
  position: number;
  onGo: (position: number) => void;
}

function Recent({ mission, position, onGo }: Props) {
  const live = useLive(
    Events,
    { id: mission, first: 1000, from: position - RECENT_COMMITS + 1, to: position },
    { once: true },
  );
  const events = useLatest(live.data)?.mission?.events.nodes;
  return (
    <Loaded live={{ ...live, data: events }}>
      {(nodes) => <EventRows label="Events" events={nodes.toReversed()} onGo={onGo} />}
    </Loaded>
  );
}

function Found({ mission, filter: { type, ...filter }, onGo }: Omit<Props, 'position'> & { filter: Filter }) {
  const pages = usePages();
  const live = useLive(Events, {
    ...filter,
    id: mission,
    first: 50,
    after: pages.after,
    types: type?.split(/[\s,]+/),
  });
  return (
    <Loaded live={{ ...live, data: live.data?.mission?.events }}>
      {({ nodes, pageInfo }) => (
        <div>
          {nodes.length > 0 ? (
            <EventRows label="Events" events={nodes} onGo={onGo} />
          ) : (
            <Text c="dimmed">No event matches.</Text>
          )}
          <Pager pages={pages} pageInfo={pageInfo} />
        </div>
      )}
    </Loaded>
  );
}

export function EventSearch(props: Props) {
  const [typed, setTyped] = useState<Filter>({});
  const [settled] = useDebouncedValue(typed, 250);
  const given = Object.entries(settled).flatMap(([name, value]) =>
    value.trim() ? [[name, value.trim()] as const] : [],
  );
  return (
    <Stack gap="xs">
      <Group gap="xs" role="search" aria-label="Filter the events">
        {(Object.keys(FIELDS) as (keyof Filter)[]).map((name) => (
          <TextInput
            key={name}
            size="xs"
            flex="1 1 120px"
            label={FIELDS[name]}
            value={typed[name] ?? ''}
            onChange={({ currentTarget: { value } }) => setTyped({ ...typed, [name]: value })}
          />
        ))}
      </Group>
      {given.length > 0 ? (
        <Found key={JSON.stringify(given)} {...props} filter={Object.fromEntries(given)} />
      ) : (
        <Recent {...props} />
      )}
    </Stack>
  );
}
