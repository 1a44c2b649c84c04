import { Button, Group, Stack, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api';
import { Notice } from '../ui';
import { Approve, Reject, type CardProps } from './documents';

interface Props extends CardProps {
  words: { approve: string; reject: string; comment: string };
  needsComment?: boolean;
  children?: ReactNode;
}

/** Yes, or no with a comment. */
export function Decision({ mission, request, words, needsComment, children }: Props) {
  const approve = useCommand(Approve, { inline: true });
  const reject = useCommand(Reject, { inline: true });
  const [comment, setComment] = useState<string>();
  const target = { mission: mission.id, request: request.id };

  if (comment === undefined) {
    return (
      <Stack gap="xs">
        <Notice>{approve.problem}</Notice>
        <Group gap="xs">
          <Button loading={approve.pending} onClick={() => void approve.run(target)}>
            {words.approve}
          </Button>
          <Button variant="default" disabled={approve.pending} onClick={() => setComment('')}>
            {words.reject}…
          </Button>
          {children}
        </Group>
      </Stack>
    );
  }
  return (
    <Stack gap="xs">
      <Textarea
        label={words.comment}
        autosize
        autoFocus
        minRows={2}
        value={comment}
        onChange={(event) => setComment(event.currentTarget.value)}
      />
      <Notice>{reject.problem}</Notice>
      <Group gap="xs">
        <Button
          loading={reject.pending}
          disabled={needsComment && comment.trim() === ''}
          onClick={() => void reject.run({ ...target, comment })}
        >
          {words.reject}
        </Button>
        <Button variant="default" onClick={() => setComment(undefined)}>
          Go back
        </Button>
      </Group>
    </Stack>
  );
}
