import { ActionIcon, Box, Group, Menu, SegmentedControl, Text, Title } from '@mantine/core';
import { Ellipsis, Maximize2, Minimize2 } from 'lucide-react';
import { useState } from 'react';
import { ModelFlag } from '../../agents';
import { MODES } from '../../agents/controls/modes-control';
import { accentOf, AgentFace, draggable, dropTarget, sentenceCase, StatusBadge } from '../../ui';
import type { Entry } from '../feed/documents';
import { FeedList } from '../feed/feed-list';
import { Streaming } from '../feed/streaming';
import { useFeed, type FeedFilter } from '../feed/use-feed';
import { stateOf, useScene, type Member } from '../scene';
import { MemberDialog } from './member-dialog';
import classes from './panes.module.css';

const PARTS = {
  All: undefined,
  Messages: ['goal', 'reply', 'submission', 'verdict', 'result', 'request'],
  Tools: ['toolCall', 'toolResult', 'error'],
  Mail: ['message'],
} satisfies Record<string, Entry['kind'][] | undefined>;

function Activity({ name, filter }: { name: string; filter: FeedFilter }) {
  const feed = useFeed(filter, 60);
  return (
    <FeedList label={`What ${name} did`} feed={feed}>
      {feed.entries?.length === 0 && (
        <Text c="dimmed" ta="center" py="xl">
          Nothing yet.
        </Text>
      )}
      {!filter.kinds && <Streaming entries={feed.entries} agent={filter.agent} />}
    </FeedList>
  );
}

interface Props {
  member: Member;
  /** It has no activity to follow. */
  idle: boolean;
  index: number;
  focused: boolean;
  onFocus: () => void;
  onMove: (agent: string, index: number) => void;
}

export function Pane({ member, idle, index, focused, onFocus, onMove }: Props) {
  const { mission, team, members, lead } = useScene();
  const [part, setPart] = useState<keyof typeof PARTS>('All');
  const [editing, setEditing] = useState(false);
  const { id, name, model, reasoning } = member;
  const stored = team?.members.find(({ agent }) => agent.id === id);
  const modes = MODES.filter(({ mode }) => member.modes[mode]).map(({ label }) => label);
  const facts = [
    id === lead ? 'Lead' : sentenceCase(member.role),
    ...modes,
    reasoning !== 'default' && `${sentenceCase(reasoning)} reasoning`,
  ];

  return (
    <section
      aria-label={name}
      className={classes.pane}
      style={{ '--accent': accentOf(member) }}
      {...dropTarget({ pane: (other) => onMove(other, index) })}
    >
      <div className={classes.head} {...draggable('pane', id)}>
        <Group gap={6} wrap="nowrap">
          <AgentFace agent={member} size={32} decorative />
          <Box flex={1} miw={0} ml={2}>
            <Title order={2} size="h4" lineClamp={1}>
              {name}
            </Title>
            <Text size="xs" c="dimmed" truncate>
              {model ?? 'No model'}
            </Text>
          </Box>
          <ModelFlag problem={member.problem} compact />
          <StatusBadge status={stateOf(mission, id).status} />
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={focused ? 'Show all members' : `Focus on ${name}`}
            onClick={onFocus}
          >
            {focused ? <Minimize2 size={15} /> : <Maximize2 size={15} />}
          </ActionIcon>
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${name}`}>
                <Ellipsis size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              {stored && <Menu.Item onClick={() => setEditing(true)}>Settings and colour</Menu.Item>}
              <Menu.Item disabled={index === 0} onClick={() => onMove(id, index - 1)}>
                Move earlier
              </Menu.Item>
              <Menu.Item disabled={index === members.length - 1} onClick={() => onMove(id, index + 1)}>
                Move later
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Group>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
        {mission && !idle && (
          <SegmentedControl
            size="xs"
            aria-label="Show"
            data={Object.keys(PARTS) as (keyof typeof PARTS)[]}
            value={part}
            onChange={setPart}
          />
        )}
      </div>
      {mission && !idle ? (
        <Activity key={part} name={name} filter={{ mission: mission.id, agent: id, kinds: PARTS[part] }} />
      ) : (
        <Text c="dimmed" size="sm" p={10}>
          {member.position || 'Its work shows here once it has some.'}
        </Text>
      )}
      {editing && team && stored && (
        <MemberDialog team={team} member={stored} onClose={() => setEditing(false)} />
      )}
    </section>
  );
}
