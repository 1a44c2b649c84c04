import { Anchor, Button, Center } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { useLive } from '../api';
import feed from '../run/feed/feed.module.css';
import run from '../run/run.module.css';
import { TeamAvatar } from '../teams';
import {
  channelName,
  ErrorState,
  formatCount,
  formatTokens,
  formatUsd,
  LoadingState,
  TextLink,
  titleOf,
} from '../ui';
import { ChatComposer } from './chat-composer';
import { titleIn } from './conversation-list';
import { useDesk, useTeam } from './desk';
import { DeskConversation, type Entry, type Summary } from './documents';
import { changeDraft, type Answered, type Draft } from './drafts';
import { EntryView, Thinking } from './entry-view';
import { PaneHead } from './pane-head';
import { PendingLetter } from './pending-letter';
import { discard, isShown, letters, usePost } from './post';
import { useEntries } from './use-entries';

const answering = ({ number, text }: Entry): Answered => ({
  number,
  excerpt: titleOf(text.replace(/\s+/g, ' ')),
});

function Head({ summary, onWaiting }: { summary: Summary; onWaiting: () => void }) {
  const { place, tokens, usd, openChoices } = summary;
  const { team, name } = useTeam(summary.team);
  return (
    <PaneHead title={titleIn(summary)} mark={team && <TeamAvatar team={team} size={34} />}>
      {team ? (
        <TextLink to="/teams/$teamId" params={{ teamId: team.id }} c="var(--tone-brand)">
          {name}
        </TextLink>
      ) : (
        <span>{name}</span>
      )}
      {place && <span>Also in {channelName(place.channel)}</span>}
      <span title="What the lead has used here. Missions have budgets of their own.">
        Desk: {usd === null ? 'cost unknown' : formatUsd(usd)}, {formatTokens(tokens)} tokens
      </span>
      {openChoices > 0 && (
        <Anchor component="button" inherit c="var(--tone-amber)" onClick={onWaiting}>
          {formatCount(openChoices, 'decision waits', 'decisions wait')}
        </Anchor>
      )}
    </PaneHead>
  );
}

export function ConversationView({ id }: { id: string }) {
  const { me } = useDesk();
  const summary = useLive(DeskConversation, { id }).data?.conversation;
  const { entries, busy, error, loadEarlier } = useEntries(id);
  const { lead } = useTeam(summary?.team ?? '');
  const post = usePost();
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const own = letters.useValue().filter(({ conversation }) => conversation === id);
  const pending = own.filter((letter) => !isShown(letter, entries ?? [], me));
  useEffect(() => {
    for (const letter of own) if (letter.state === 'accepted' && !pending.includes(letter)) discard(letter);
  });

  function send(draft: Draft, choice?: string) {
    post.send({ ...draft, choice, conversation: id, after: entries?.at(-1)?.number ?? 0 });
    scroller.current?.scrollTo({ top: 0 }); // It is reversed, so that is its end.
  }
  function replyTo(entry: Entry) {
    changeDraft(id, () => ({ replyTo: answering(entry) }));
    field.current?.focus();
  }
  function showWaiting() {
    const open = entries?.find(({ choices }) => choices.length > 0);
    if (open) document.getElementById(`entry-${open.number}`)?.scrollIntoView({ block: 'nearest' });
    else loadEarlier?.();
  }
  function excerptOf(number: number | null): string | undefined {
    if (number === null) return undefined;
    const answered = entries?.[number - (entries[0]?.number ?? 0)];
    return answered ? answering(answered).excerpt : 'An earlier entry';
  }

  return (
    <>
      {summary ? <Head summary={summary} onWaiting={showWaiting} /> : <PaneHead title="Conversation" />}
      <div ref={scroller} className={feed.scroller} role="region" aria-label="Conversation" tabIndex={0}>
        <div className={run.column}>
          {error && <ErrorState error={error} onRetry={loadEarlier} />}
          {!entries && !error && pending.length === 0 && <LoadingState />}
          {entries && loadEarlier && (
            <Center>
              <Button size="xs" variant="subtle" color="gray" onClick={loadEarlier}>
                Show earlier
              </Button>
            </Center>
          )}
          <div role="log" aria-label="Messages">
            {entries?.map((entry) => (
              <EntryView
                key={entry.number}
                entry={entry}
                lead={lead}
                answers={excerptOf(entry.replyTo)}
                choosing={own.some(
                  ({ replyTo: to, state }) => to?.number === entry.number && state !== 'unsent',
                )}
                onChoose={({ id: choice, label }) =>
                  send({ text: label, files: [], replyTo: answering(entry) }, choice)
                }
                onReply={() => replyTo(entry)}
              />
            ))}
            {pending.map((letter) => (
              <PendingLetter key={letter.key} letter={letter} />
            ))}
          </div>
          {busy && <Thinking lead={lead} />}
        </div>
      </div>
      {(entries ?? !error) && <ChatComposer scope={id} field={field} held={!entries} onSend={send} />}
    </>
  );
}
