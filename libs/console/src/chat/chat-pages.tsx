import { Outlet, useMatch, useParams, useSearch } from '@tanstack/react-router';
import { useLive } from '../api';
import { Loaded, Page } from '../ui';
import classes from './chat.module.css';
import { ConversationList } from './conversation-list';
import { ConversationView } from './conversation-view';
import { DeskContext } from './desk';
import { DeskTeams } from './documents';
import { StartView } from './start-view';

/** A phone has room for the list or for one conversation. */
export function ChatFrame() {
  const live = useLive(DeskTeams, {});
  const listing = useMatch({ from: '/chat/', shouldThrow: false }) !== undefined;
  if (!live.data)
    return (
      <Page>
        <Loaded live={live}>{() => null}</Loaded>
      </Page>
    );
  const { me, teams } = live.data;
  return (
    <DeskContext value={{ me: me.id, mayWrite: me.role !== 'viewer', teams: teams.nodes }}>
      <div className={classes.frame} data-listing={listing || undefined}>
        <ConversationList />
        <div className={classes.pane}>
          <Outlet />
        </div>
      </div>
    </DeskContext>
  );
}

export function StartChatPage() {
  return <StartView asked={useSearch({ from: '/chat/new', shouldThrow: false })?.team} />;
}

export function ConversationPage() {
  const { conversationId } = useParams({ from: '/chat/$conversationId' });
  return <ConversationView key={conversationId} id={conversationId} />;
}
