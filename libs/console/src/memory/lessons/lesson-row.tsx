import { Button, Text } from '@mantine/core';
import { useState } from 'react';
import { useCommand } from '../../api';
import { Facts, Fold, formatCount, Row, StatusBadge, TimeAgo, personOf } from '../../ui';
import type { Names } from '../names';
import { WorkLink } from '../work-link';
import { ConfirmLesson, WithdrawLesson, type Lesson } from './documents';
import { EditLessonDialog } from './lesson-dialogs';

const MEANINGS: Partial<Record<Lesson['status'], string>> = {
  provisional: 'It lasts once its work is verified.',
  unconfirmed: 'Its work passed, but had read outside text. No other run is given it until you confirm it.',
  lapsed: 'Its work never passed, so no agent is given it.',
  withdrawn: 'No agent is given it, or can write it again.',
};

function Origin({
  source: { kind, by, work, at },
  names,
}: {
  source: Lesson['sources'][number];
  names: Names;
}) {
  const agent = names.of('agent', work?.agent ?? by.id);
  const words = {
    person: `Added by ${personOf(by.id)}`,
    agent: `Written by ${agent}`,
    preference: 'Your own words',
    rejection: `From a rejection that ${agent} fixed`,
  };
  return (
    <Text size="xs" c="dimmed">
      {words[kind]}
      {work && (
        <>
          {' in '}
          <WorkLink work={work} />
        </>
      )}
      , <TimeAgo at={at} />
    </Text>
  );
}

export function LessonRow({ lesson, names }: { lesson: Lesson; names: Names }) {
  const { id, text, status, scope, recalls, revision } = lesson;
  const [first, ...merged] = lesson.sources;
  const confirm = useCommand(ConfirmLesson);
  const withdraw = useCommand(WithdrawLesson);
  const [editing, setEditing] = useState(false);
  const quiet = { size: 'compact-sm', variant: 'subtle', color: 'gray' };
  const actions = (
    <>
      {status !== 'lasting' && (
        <Button
          size="compact-sm"
          variant="default"
          loading={confirm.pending}
          onClick={() => void confirm.run({ lesson: id })}
        >
          {status === 'withdrawn' ? 'Bring back' : 'Confirm'}
        </Button>
      )}
      <Button {...quiet} onClick={() => setEditing(true)}>
        Edit
      </Button>
      {status !== 'withdrawn' && (
        <Button {...quiet} loading={withdraw.pending} onClick={() => void withdraw.run({ lesson: id })}>
          Withdraw
        </Button>
      )}
    </>
  );
  return (
    <Row actions={actions}>
      <Text dir="auto">{text}</Text>
      <Facts>
        <StatusBadge status={status} />
        <span>
          {scope.kind === 'user'
            ? 'For all your teams'
            : `For the ${scope.kind} ${names.of(scope.kind, scope.id)}`}
        </span>
        <span>{recalls > 0 ? `Recalled ${formatCount(recalls, 'time')}` : 'Not recalled yet'}</span>
        {revision > 1 && <span>Edited</span>}
      </Facts>
      {first && <Origin source={first} names={names} />}
      {merged.length > 0 && (
        <Fold summary={<Facts>{formatCount(merged.length, 'near-duplicate')} merged into it</Facts>}>
          {merged.map((source, index) => (
            <Origin key={index} source={source} names={names} />
          ))}
        </Fold>
      )}
      {MEANINGS[status] && <Facts>{MEANINGS[status]}</Facts>}
      {editing && <EditLessonDialog lesson={lesson} onClose={() => setEditing(false)} />}
    </Row>
  );
}
