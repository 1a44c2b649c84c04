import { Button, Group, Textarea, UnstyledButton } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { Flag, MessageCircleQuestionMark } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../api';
import { Markdown, Notice } from '../ui';
import { Card } from './card';
import classes from './card.module.css';
import { Answer, type CardProps } from './documents';

export function QuestionCard({ mission, request }: CardProps) {
  const answer = useCommand(Answer, { inline: true });
  const [text, setText] = useState('');
  const empty = text.trim() === '';
  const escalated = request.kind === 'escalation';
  const title = escalated
    ? `Decide on ${request.task ? `task ${request.task}` : 'the mission'}`
    : 'Answer a question';

  function send() {
    if (!empty) void answer.run({ mission: mission.id, request: request.id, text });
  }

  return (
    <Card icon={escalated ? Flag : MessageCircleQuestionMark} title={title} at={request.openedAt}>
      <Markdown>{request.text}</Markdown>
      {request.suggestions.length > 0 && (
        <Group gap="xs" role="group" aria-label="Suggested answers">
          {request.suggestions.map((suggestion, index) => (
            <UnstyledButton
              key={index}
              className={classes.suggestion}
              aria-pressed={text === suggestion}
              onClick={() => setText(suggestion)}
            >
              {suggestion}
            </UnstyledButton>
          ))}
        </Group>
      )}
      <Textarea
        aria-label="Your answer"
        placeholder={escalated ? 'Tell the lead how to go on' : 'Your answer'}
        autosize
        minRows={2}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={getHotkeyHandler([['mod+Enter', send]])}
      />
      <Notice>{answer.problem}</Notice>
      <Group>
        <Button loading={answer.pending} disabled={empty} onClick={send}>
          Send answer
        </Button>
      </Group>
    </Card>
  );
}
