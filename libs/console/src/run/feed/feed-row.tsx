import { Group, Text } from '@mantine/core';
import { CalendarClock, Check, CircleAlert, Cog, Dot, User, Webhook } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { AgentFace, formatClock, formatCount, formatMoment, Fold } from '../../ui';
import { outbox } from '../composer/outbox';
import { useScene } from '../scene';
import type { Entry } from './documents';
import { EntryText } from './entry-text';
import classes from './feed.module.css';
import { originOf, type Row, type Step } from './rows';
import { ownId } from '../../api/session';

const SPOKEN: Entry['kind'][] = ['goal', 'message', 'reply', 'result'];
const MARKS = { person: User, schedule: CalendarClock, engine: Cog };
const STEP_TITLES: Partial<Record<Entry['kind'], string>> = {
  thinking: 'Thinking',
  briefing: 'Briefed by the engine',
  toolResult: "A tool's result",
};

export function Speech({
  from,
  note,
  children,
}: {
  from: Entry['from'];
  note: ReactNode;
  children: ReactNode;
}) {
  const look = useScene().lookOf(from.id);
  const hooked = from.channel === 'webhook';
  const Mark = from.kind === 'agent' ? undefined : hooked ? Webhook : MARKS[from.kind];
  const name = {
    agent: look.name,
    person: from.id === ownId() ? 'You' : from.id,
    engine: 'Engine',
    schedule: hooked ? 'Webhook' : 'Schedule',
  }[from.kind];
  return (
    <article className={classes.speech} aria-label={name}>
      {Mark ? (
        <span className={classes.mark}>
          <Mark size={14} />
        </span>
      ) : (
        <AgentFace agent={look} size={26} decorative />
      )}
      <div>
        <Group gap="0 8px" align="baseline" fz="xs" c="dimmed">
          <Text fw={600} c="var(--mantine-color-text)">
            {name}
          </Text>
          <span>{originOf(from)}</span>
          {note}
        </Group>
        {children}
      </div>
    </article>
  );
}

const Time = ({ at }: { at: string }) => (
  <time dateTime={at} title={formatMoment(at)}>
    {formatClock(at)}
  </time>
);

function Said({ entry, whole }: { entry: Entry; whole?: boolean }) {
  const { lookOf } = useScene();
  const own =
    outbox.useValue().some(({ commit, note }) => commit === entry.commit && !note) &&
    entry.from.kind === 'person';
  const note = (
    <>
      {entry.kind === 'message' && entry.agent && <span>to {lookOf(entry.agent).name}</span>}
      <Time at={entry.at} />
      {entry.title && <b>{entry.title}</b>}
      {own && (
        <Text span inherit c="var(--tone-green)">
          Accepted
        </Text>
      )}
    </>
  );
  return (
    <Speech from={entry.from} note={note}>
      <EntryText entry={entry} whole={whole} />
    </Speech>
  );
}

function Happened({ entry, whole }: { entry: Entry; whole?: boolean }) {
  const { lookOf } = useScene();
  const Sign = entry.ok === null ? Dot : entry.ok ? Check : CircleAlert;
  const colour = entry.ok === null ? undefined : `var(--tone-${entry.ok ? 'green' : 'red'})`;
  const folded = entry.title !== null && entry.text !== '';
  const line = (
    <>
      {(!folded || entry.ok !== null) && <Sign size={14} color={colour} />}
      {entry.from.kind === 'agent' && <AgentFace agent={lookOf(entry.from.id)} size={18} decorative />}
      <Text span inherit flex={1} c={entry.ok === null ? undefined : 'var(--mantine-color-text)'}>
        {entry.title ?? entry.text}
      </Text>
      <Text span size="xs" flex="none">
        {originOf(entry.from)} · <Time at={entry.at} />
      </Text>
    </>
  );
  return (
    <div className={classes.aside}>
      {folded ? (
        <Fold summary={line} open={whole}>
          <EntryText entry={entry} whole={whole} />
        </Fold>
      ) : (
        <div className={classes.line}>{line}</div>
      )}
    </div>
  );
}

function StepRow({ step: { entry, result } }: { step: Step }) {
  const { lookOf } = useScene();
  const summary = (
    <>
      <AgentFace agent={lookOf(entry.agent ?? entry.from.id)} size={18} />
      <Text span inherit truncate>
        {entry.title ?? STEP_TITLES[entry.kind]}
      </Text>
      {(result ?? entry).ok === false && (
        <CircleAlert size={14} color="var(--tone-red)" role="img" aria-label="Failed" />
      )}
    </>
  );
  return (
    <Fold summary={summary}>
      <EntryText entry={entry} />
      {result && <EntryText entry={result} />}
    </Fold>
  );
}

function Steps({ steps }: { steps: Step[] }) {
  const rows = steps.map((step) => <StepRow key={step.entry.id} step={step} />);
  const tools = [
    ...new Set(steps.flatMap(({ entry }) => entry.tool ?? (entry.kind === 'thinking' ? 'thinking' : []))),
  ];
  return (
    <div className={classes.aside}>
      {steps.length === 1 ? (
        rows
      ) : (
        <Fold
          summary={
            <Text span inherit truncate>
              {formatCount(steps.length, 'step')}
              {tools.length > 0 && `: ${tools.join(', ')}`}
            </Text>
          }
        >
          {rows}
        </Fold>
      )}
    </div>
  );
}

const sizeOf = ({ steps }: Row) => steps?.reduce((size, { result }) => size + (result ? 2 : 1), 0);

/** `whole` unfolds it, for print. */
export const FeedRow = memo(
  function FeedRow({ row, whole }: { row: Row; whole?: boolean }) {
    if (row.steps)
      return (
        <div className={classes.row}>
          <Steps steps={row.steps} />
        </div>
      );
    const { entry } = row;
    const spoken = SPOKEN.includes(entry.kind) || (entry.title === null && entry.from.kind !== 'engine');
    return (
      <div className={classes.row}>
        {spoken ? <Said entry={entry} whole={whole} /> : <Happened entry={entry} whole={whole} />}
      </div>
    );
  },
  // Entries never change, and a row of steps only grows.
  (before, after) => before.row.key === after.row.key && sizeOf(before.row) === sizeOf(after.row),
);
