import { Button, Group, Text, VisuallyHidden } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useLive } from '../api';
import { ButtonLink, channelName, Loaded, StatusBadge, TimeAgo } from '../ui';
import classes from './chat.module.css';
import { useDesk, useTeam } from './desk';
import { DeskConversations, type Summary } from './documents';

const PAGE = 50;

export const titleIn = ({ title }: Summary): string => title || 'New conversation';

export function ConversationLink({ conversation }: { conversation: Summary }) {
  const { id, team, place, updatedAt, openChoices } = conversation;
  const { name } = useTeam(team);
  return (
    <Link to="/chat/$conversationId" params={{ conversationId: id }} className={classes.listed}>
      <Group gap={6} wrap="nowrap" justify="space-between">
        <Text size="sm" fw={500} truncate>
          {titleIn(conversation)}
        </Text>
        {openChoices > 0 && <StatusBadge status="waiting" label={String(openChoices)} />}
        {openChoices > 0 && <VisuallyHidden>waiting for you</VisuallyHidden>}
      </Group>
      <Group gap={6} wrap="nowrap" justify="space-between" fz="xs" c="var(--text-quiet)">
        <Text inherit truncate>
          {place && `${channelName(place.channel)} · `}
          {name}
        </Text>
        <TimeAgo at={updatedAt} />
      </Group>
    </Link>
  );
}

export const latestFirst = (conversations: Summary[]): Summary[] =>
  conversations.toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt));

/** One page of those that were opened before `after`, and on request the next. */
function Listed({ after }: { after?: string }) {
  const live = useLive(DeskConversations, { first: PAGE, after });
  const [more, setMore] = useState(false);
  return (
    <Loaded live={live}>
      {({ conversations }) => (
        <>
          {latestFirst(conversations).map((conversation) => (
            <ConversationLink key={conversation.id} conversation={conversation} />
          ))}
          {conversations.length === 0 && (
            <Text size="sm" c="dimmed" p={10}>
              {after ? 'There are no more.' : 'None yet. Those from chat apps will show here too.'}
            </Text>
          )}
          {conversations.length === PAGE &&
            (more ? (
              <Listed after={conversations.at(-1)?.id} />
            ) : (
              <Button fullWidth size="xs" variant="subtle" color="gray" onClick={() => setMore(true)}>
                Show older
              </Button>
            ))}
        </>
      )}
    </Loaded>
  );
}

export function ConversationList() {
  const { mayWrite } = useDesk();
  return (
    <nav className={classes.list} aria-label="Conversations">
      <Group justify="space-between" className={classes.listHead}>
        <Text fw={600}>Conversations</Text>
        {mayWrite && (
          <ButtonLink
            to="/chat/new"
            size="xs"
            variant="default"
            leftSection={<Plus size={14} />}
            aria-label="New conversation"
          >
            New
          </ButtonLink>
        )}
      </Group>
      <div className={classes.listBody}>
        <Listed />
      </div>
    </nav>
  );
}
