import { Button, Group, NativeSelect } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Lightbulb, Plus, SearchX } from 'lucide-react';
import { useState } from 'react';
import { oneOf } from '../../editing/search-parameters';
import { ButtonLink, EmptyState, labelOf } from '../../ui';
import { MemoryPage } from '../memory-page';
import { STATUSES, type LessonsSearch } from '../routes';
import { AddLessonDialog } from './lesson-dialogs';
import { LessonList } from './lesson-list';
import { ScopeSelect } from './scope-select';

const CHOICES = [
  { value: '', label: 'Every status' },
  ...STATUSES.map((value) => ({ value, label: labelOf(value) })),
];

export function LessonsPage() {
  const { scope, owner, status } = useSearch({ from: '/memory' });
  const navigate = useNavigate();
  const [adding, setAdding] = useState(false);
  const go = (changes: LessonsSearch) =>
    void navigate({ to: '/memory', search: { scope, owner, status, ...changes } });
  const empty =
    (scope ?? owner ?? status) ? (
      <EmptyState
        icon={SearchX}
        title="No such lessons"
        action={
          <ButtonLink to="/memory" variant="default">
            Show all
          </ButtonLink>
        }
      />
    ) : (
      <EmptyState icon={Lightbulb} title="No lessons yet">
        Agents write them as they work, and a rejection that was fixed becomes one. You can add your own.
      </EmptyState>
    );
  return (
    <MemoryPage
      actions={
        <Button leftSection={<Plus size={16} />} onClick={() => setAdding(true)}>
          Add a lesson
        </Button>
      }
    >
      <Group gap="xs" mb="md" wrap="nowrap">
        <ScopeSelect filter aria-label="Scope" w={220} value={{ scope, owner }} onChange={go} />
        <NativeSelect
          aria-label="Status"
          w={160}
          data={CHOICES}
          value={status ?? ''}
          onChange={(event) => go({ status: oneOf(STATUSES, event.currentTarget.value) })}
        />
      </Group>
      <LessonList
        key={[scope, owner, status].join()}
        filter={{ scope, owner, status: status && [status] }}
        empty={empty}
      />
      {adding && <AddLessonDialog shown={{ scope, owner }} onClose={() => setAdding(false)} />}
    </MemoryPage>
  );
}
