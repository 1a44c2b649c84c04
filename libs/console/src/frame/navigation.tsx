import {
  ActionIcon,
  Group,
  SegmentedControl,
  Tooltip,
  useMantineColorScheme,
  VisuallyHidden,
} from '@mantine/core';
import { Link } from '@tanstack/react-router';
import {
  Bot,
  Brain,
  ChartColumn,
  Inbox,
  KeyRound,
  LogOut,
  MessagesSquare,
  Monitor,
  Moon,
  Route,
  Settings,
  Sun,
  Target,
  Users,
} from 'lucide-react';
import { signOut } from '../api/session';
import classes from './frame.module.css';

const PLACES = [
  { to: '/inbox', label: 'Inbox', icon: Inbox },
  { to: '/chat', label: 'Chat', icon: MessagesSquare },
  { to: '/missions', label: 'Missions', icon: Target },
  { to: '/teams', label: 'Teams', icon: Users },
  { to: '/agents', label: 'Agents', icon: Bot },
  { to: '/protocols', label: 'Protocols', icon: Route },
  { to: '/memory', label: 'Memory', icon: Brain },
  { to: '/costs', label: 'Costs', icon: ChartColumn },
  { to: '/keys', label: 'Keys', icon: KeyRound },
  { to: '/settings', label: 'Settings', icon: Settings },
] as const;

const SCHEMES = [
  { value: 'auto', label: 'System theme', icon: Monitor },
  { value: 'light', label: 'Light theme', icon: Sun },
  { value: 'dark', label: 'Dark theme', icon: Moon },
] as const;

export function Navigation({ waiting, onLeave }: { waiting: number; onLeave?: () => void }) {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <div className={classes.navigation}>
      <nav aria-label="Main">
        {PLACES.map(({ to, label, icon: Icon }) => (
          <Link
            key={to}
            to={to}
            className={classes.place}
            onClick={onLeave}
            activeOptions={{ includeSearch: false }}
          >
            <Icon size={16} />
            {label}
            {to === '/inbox' && waiting > 0 && (
              <span className={classes.count}>
                {waiting}
                <VisuallyHidden> waiting</VisuallyHidden>
              </span>
            )}
          </Link>
        ))}
      </nav>
      <Group justify="space-between">
        <SegmentedControl
          size="xs"
          aria-label="Theme"
          withItemsBorders={false}
          value={colorScheme}
          onChange={setColorScheme}
          data={SCHEMES.map(({ value, label, icon: Icon }) => ({
            value,
            label: <Icon size={15} role="img" aria-label={label} display="block" />,
          }))}
        />
        <Tooltip label="Sign out">
          <ActionIcon variant="subtle" color="gray" aria-label="Sign out" onClick={signOut}>
            <LogOut size={16} />
          </ActionIcon>
        </Tooltip>
      </Group>
    </div>
  );
}
