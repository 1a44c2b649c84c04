import { Group, Text, Title } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import classes from './editor.module.css';

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps) {
  return (
    <section className={classes.section} aria-label={title}>
      <Group justify="space-between" align="flex-end" gap="xs" mb="sm">
        <div style={{ flex: '1 1 260px' }}>
          <Title order={2} size="h3">
            {title}
          </Title>
          {description && (
            <Text size="sm" c="dimmed" mt={2}>
              {description}
            </Text>
          )}
        </div>
        {actions}
      </Group>
      {children}
    </section>
  );
}

/** Holds `Setting`s. */
export const Panel = ({ children }: { children: ReactNode }) => (
  <div className={classes.panel}>{children}</div>
);

interface SettingProps {
  label: string;
  /** What it does, in a few plain words. */
  meaning?: ReactNode;
  /** Where the control goes. `beside` falls to `below` where there is no room, and `end` is for a switch. */
  layout?: 'beside' | 'below' | 'end';
  /** A function is given the id for its one field. Anything else has to name its own controls. */
  children: ReactNode | ((id: string) => ReactNode);
}

export function Setting({ label, meaning, layout = 'beside', children }: SettingProps) {
  const id = useId();
  const single = typeof children === 'function';
  return (
    <div className={classes.setting} data-layout={layout}>
      <div>
        {single ? (
          <label className={classes.label} htmlFor={id}>
            {label}
          </label>
        ) : (
          <span className={classes.label}>{label}</span>
        )}
        {meaning && (
          <Text size="xs" c="dimmed" mt={2}>
            {meaning}
          </Text>
        )}
      </div>
      <div>{single ? children(id) : children}</div>
    </div>
  );
}

/** A field's error, where its text is too long. No field cuts text short, so nothing pasted is lost. */
export function excessOf(text: string, most: number): string | undefined {
  const { length } = text.trim();
  return length > most
    ? `Use at most ${most.toLocaleString('en')} characters. This has ${length.toLocaleString('en')}.`
    : undefined;
}
