import { Button, Group, Paper, Text } from '@mantine/core';
import { useState } from 'react';
import { StatusBadge } from '../../ui';
import { changeNextRun } from './next-run';
import { discard, outbox, useOutbox, type Letter } from './outbox';
import { nextStart } from './next-files';

function Pending({ letter }: { letter: Letter }) {
  const { retry } = useOutbox();
  const { key, text, state, note, starts, chosen, filesAt } = letter;
  function takeBack() {
    if (starts) changeNextRun({ ...chosen, goal: text, allowedHosts: starts.allowedHosts ?? [] });
    if (filesAt) nextStart.set({ key, mission: filesAt });
    discard(letter);
  }
  return (
    <Paper
      component="article"
      aria-label="Your message"
      withBorder
      px="sm"
      py="xs"
      my={4}
      style={{ overflowWrap: 'anywhere' }}
    >
      <Group justify="space-between" align="flex-start" wrap="nowrap">
        <Text lineClamp={8} style={{ whiteSpace: 'pre-wrap' }}>
          {text}
        </Text>
        <span role="status">
          {state === 'unsent' ? (
            <StatusBadge status="failed" label="Not sent" />
          ) : (
            <StatusBadge status={state} />
          )}
        </span>
      </Group>
      {note && (
        <Text size="sm" c="dimmed" mt={4}>
          {note}
        </Text>
      )}
      {state !== 'sending' && (
        <Group gap={6} mt={6}>
          {state === 'unsent' && (
            <Button size="compact-sm" variant="default" onClick={() => retry(letter)}>
              Retry
            </Button>
          )}
          {(state === 'unsent' || note) && (
            <Button size="compact-sm" variant="subtle" color="gray" onClick={takeBack}>
              {starts ? 'Edit' : 'Dismiss'}
            </Button>
          )}
        </Group>
      )}
    </Paper>
  );
}

/** What was sent from this tab, until the conversation shows it. */
export function Outbox({ scope, shown }: { scope: string; shown?: (commit: string) => boolean }) {
  // What was accepted before this view opened may be on an earlier page of the conversation by now.
  const [old] = useState(outbox.get);
  const waits = (letter: Letter) =>
    letter.state !== 'accepted' ||
    Boolean(letter.note) ||
    !(
      old.includes(letter) ||
      /^\/(pause|resume|stop)$/.test(letter.text.trim()) ||
      shown?.(letter.commit ?? '')
    );
  return outbox
    .useValue()
    .filter((letter) => letter.scope === scope && waits(letter))
    .map((letter) => <Pending key={letter.key} letter={letter} />);
}
