import { Button, Group, Text } from '@mantine/core';
import { User } from 'lucide-react';
import { StatusBadge } from '../ui';
import { AttachedFiles, Speech, Words } from './speech';
import { takeBack, usePost, type Letter } from './post';

export function PendingLetter({ letter }: { letter: Letter }) {
  const { retry } = usePost();
  const { text, files, replyTo, choice, state, note } = letter;
  const badge =
    state === 'unsent' ? <StatusBadge status="failed" label="Not sent" /> : <StatusBadge status={state} />;
  return (
    <Speech name="You" mark={User} note={badge}>
      <Words text={text} answers={replyTo?.excerpt} />
      <AttachedFiles files={files} />
      {note && (
        <Text size="sm" c={state === 'unsent' ? 'var(--tone-red)' : 'dimmed'} mt={4}>
          {note}
        </Text>
      )}
      {state === 'unsent' && (
        <Group gap={6} mt={6}>
          <Button size="compact-sm" variant="default" onClick={() => retry(letter)}>
            Retry
          </Button>
          <Button size="compact-sm" variant="subtle" color="gray" onClick={() => takeBack(letter)}>
            {choice === undefined ? 'Edit' : 'Dismiss'}
          </Button>
        </Group>
      )}
    </Speech>
  );
}
