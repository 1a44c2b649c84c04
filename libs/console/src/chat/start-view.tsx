import { NativeSelect, Text } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { MessagesSquare, Users } from 'lucide-react';
import { useLive } from '../api';
import run from '../run/run.module.css';
import { EmptyState, Notice } from '../ui';
import { ChatComposer } from './chat-composer';
import classes from './chat.module.css';
import { ConversationLink, latestFirst } from './conversation-list';
import { useDesk, useTeam } from './desk';
import { DeskConversations } from './documents';
import { PendingLetter } from './pending-letter';
import { PaneHead } from './pane-head';
import { letters, usePost } from './post';

const RECENT = 3;

/** A conversation is opened by its first message, so that looking here leaves no empty one behind. */
export function StartView({ asked }: { asked?: string }) {
  const { teams } = useDesk();
  const id = asked ?? (teams.find((one) => one.id === 'default') ?? teams[0])?.id ?? 'default';
  const { team, name } = useTeam(id);
  const recent = latestFirst(useLive(DeskConversations, { team: id }).data?.conversations ?? []);
  const pending = letters.useValue().filter(({ conversation }) => conversation === undefined);
  const navigate = useNavigate();
  const { send } = usePost();

  return (
    <>
      <PaneHead title="New conversation" />
      <div className={run.scroll} role="region" aria-label="Start" tabIndex={0}>
        <div className={run.column}>
          <EmptyState icon={MessagesSquare} title={`Talk to the lead of ${name}`}>
            Ask a question, or say what you want done. Missions run in the background, and report here.
          </EmptyState>
          <Notice tone="amber">{team?.modelProblem}</Notice>
          {recent.length > 0 && (
            <section aria-label="Go on with" className={classes.recent}>
              <Text size="xs" fw={500} c="dimmed" px={10} mb={4}>
                Or go on with
              </Text>
              {recent.slice(0, RECENT).map((conversation) => (
                <ConversationLink key={conversation.id} conversation={conversation} />
              ))}
            </section>
          )}
          {pending.map((letter) => (
            <PendingLetter key={letter.key} letter={letter} />
          ))}
        </div>
      </div>
      <ChatComposer
        scope="new"
        held={pending.some(({ state }) => state === 'sending')}
        onSend={(draft) => send({ ...draft, team: id, after: 0 })}
      >
        <NativeSelect
          size="xs"
          maw={190}
          aria-label="Team"
          leftSection={<Users size={14} />}
          data={[...(team ? [] : [id]), ...teams.map((one) => ({ value: one.id, label: one.name }))]}
          value={id}
          onChange={({ currentTarget: { value } }) =>
            void navigate({ to: '/chat/new', search: { team: value }, replace: true })
          }
        />
      </ChatComposer>
    </>
  );
}
