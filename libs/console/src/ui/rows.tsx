import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './rows.module.css';

export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul className={classes.rows} aria-label={label}>
      {children}
    </ul>
  );
}

/** `actions` stand at its end, or below where there is no room. */
export function Row({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  return (
    <li className={classes.row}>
      <div className={classes.content}>{children}</div>
      {actions && <Group gap={4}>{actions}</Group>}
    </li>
  );
}

/** A quiet line of short facts, one for each child. */
export const Facts = ({ children }: { children: ReactNode }) => (
  <Group gap="2px 12px" fz="xs" c="dimmed">
    {children}
  </Group>
);
