import { ActionIcon, Drawer, Loader } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Link, Outlet } from '@tanstack/react-router';
import { Inbox, Menu } from 'lucide-react';
import { connection, graphql, useLive } from '../api';
import { useRevisions } from '../api/use-live';
import classes from './frame.module.css';
import logo from './logo.svg';
import { Navigation } from './navigation';

const InboxCount = graphql(`
  query InboxCount {
    inboxCount
  }
`);

export function Frame() {
  useRevisions();
  const waiting = useLive(InboxCount, {}).data?.inboxCount ?? 0;
  const [opened, menu] = useDisclosure();
  const offline = connection.useValue().state === 'offline';
  const brand = (
    <Link to="/" className={classes.brand}>
      <img src={logo} alt="" width={22} height={22} />
      Musterlog
    </Link>
  );

  return (
    <div className={classes.frame}>
      <header className={classes.side}>
        <a href="#content" className={classes.skip}>
          Skip to the content
        </a>
        <ActionIcon
          hiddenFrom="md"
          variant="subtle"
          color="gray"
          size="lg"
          aria-label="Menu"
          onClick={menu.open}
        >
          <Menu size={20} />
        </ActionIcon>
        {brand}
        <Link to="/inbox" className={classes.shortcut} aria-label={`Inbox, ${waiting} waiting`}>
          <Inbox size={19} />
          {waiting > 0 && <span className={classes.count}>{waiting}</span>}
        </Link>
        <div className={classes.wide}>
          <Navigation waiting={waiting} />
        </div>
      </header>
      <Drawer.Root opened={opened} onClose={menu.close} size={270} position="left">
        <Drawer.Overlay backgroundOpacity={0.4} />
        <Drawer.Content display="flex" style={{ flexDirection: 'column' }}>
          <Drawer.Header>
            <Drawer.Title>Musterlog</Drawer.Title>
            <Drawer.CloseButton aria-label="Close" />
          </Drawer.Header>
          <Drawer.Body flex={1}>
            <Navigation waiting={waiting} onLeave={menu.close} />
          </Drawer.Body>
        </Drawer.Content>
      </Drawer.Root>
      <main className={classes.panel}>
        <div role="status">
          {offline && (
            <div className={classes.banner}>
              <Loader size={12} color="currentColor" />
              The connection to Musterlog is lost. Reconnecting; what you see may be out of date.
            </div>
          )}
        </div>
        <div id="content" className={classes.content} tabIndex={0}>
          <Outlet />
        </div>
      </main>
    </div>
  );
}
