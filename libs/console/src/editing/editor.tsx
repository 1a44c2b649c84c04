import { Button, Group, Title } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Link } from '@tanstack/react-router';
import { ChevronRight, CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice, PageTitle } from '../ui';
import classes from './editor.module.css';

interface EditorProps {
  list: 'teams' | 'agents';
  title: string;
  emblem: ReactNode;
  actions?: ReactNode;
  /** A `SaveBar`. */
  bar: ReactNode;
  children: ReactNode;
}

/** A page that edits one entry of a list. */
export function Editor({ list, title, emblem, actions, bar, children }: EditorProps) {
  return (
    <div className={classes.editor}>
      <PageTitle>{title}</PageTitle>
      <div className={classes.head}>
        <Link to={`/${list}`} className={classes.back} activeOptions={{ exact: true }}>
          {list === 'teams' ? 'Teams' : 'Agents'}
        </Link>
        <ChevronRight size={14} color="var(--text-faint)" />
        {emblem}
        <Title order={1} size="h3" className={classes.title}>
          {title}
        </Title>
        {actions}
      </div>
      <div className={classes.body}>{children}</div>
      {bar}
    </div>
  );
}

interface BarProps {
  /** The words on the button that makes it, where it is not stored yet. */
  create: string | undefined;
  dirty: boolean;
  /** What has to be done before it can be saved, each as an order: "give the team a name". */
  obstacles: { text: string; onClick?: () => void }[];
  /** The names of the fields that someone else has changed too. */
  contested: string[];
  command: { pending: boolean; problem: string | undefined };
  onSave: () => Promise<void>;
  onDiscard: () => void;
}

const listed = new Intl.ListFormat('en');

export function SaveBar({ create, dirty, obstacles, contested, command, onSave, onDiscard }: BarProps) {
  const wanted = dirty || create !== undefined;
  const ready = wanted && obstacles.length === 0;
  const save = () => void (ready && !command.pending && onSave());
  useHotkeys([['mod+S', save]], []);

  return (
    <section className={classes.bar} aria-label="Saving">
      {wanted && <Notice>{command.problem}</Notice>}
      {contested.length > 0 && !command.pending && (
        <Notice tone="amber">
          Someone else has changed the {listed.format(contested)} while you were editing. Save to keep yours,
          or discard to see theirs.
        </Notice>
      )}
      <Group gap="xs" justify="flex-end">
        <div role="status" className={classes.standing}>
          {wanted && obstacles.length > 0 ? (
            <>
              <CircleAlert size={15} color="var(--tone-amber)" />
              <span>
                To save,{' '}
                {obstacles.map(({ text, onClick }, index) => (
                  <span key={text}>
                    {index > 0 && (index === obstacles.length - 1 ? ' and ' : ', ')}
                    {onClick ? <button onClick={onClick}>{text}</button> : text}
                  </span>
                ))}
                .
              </span>
            </>
          ) : wanted ? (
            'Unsaved changes'
          ) : (
            'All changes saved'
          )}
        </div>
        {dirty && create === undefined && (
          <Button variant="subtle" color="gray" onClick={onDiscard} disabled={command.pending}>
            Discard
          </Button>
        )}
        <Button disabled={!ready} loading={command.pending} onClick={save}>
          {create ?? 'Save'}
        </Button>
      </Group>
    </section>
  );
}
