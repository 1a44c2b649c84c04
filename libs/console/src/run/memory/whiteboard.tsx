import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { Plus, StickyNote } from 'lucide-react';
import { useState } from 'react';
import { useCommand, useLive } from '../../api';
import { Section } from '../../editing/setting';
import { Confirm, EmptyState, Facts, Loaded, Markdown, Row, Rows, TimeAgo, personOf } from '../../ui';
import { usePlace } from '../places';
import { useScene } from '../scene';
import { EraseNote, Notes, OneNote, type Note } from './documents';
import { NoteForm, type Writing } from './note-form';

function NoteText({
  mission,
  name,
  onWrite,
}: {
  mission: string;
  name: string;
  onWrite: (writing: Writing) => void;
}) {
  const erase = useCommand(EraseNote);
  const [doomed, setDoomed] = useState<Note>();
  const spare = () => setDoomed(undefined);
  return (
    <Loaded live={useLive(OneNote, { id: mission, name })}>
      {(data) => {
        const note = data.mission?.note;
        return (
          note && (
            <Stack gap="sm" mt={4} pt="sm" style={{ borderTop: '1px solid var(--line)' }}>
              <Markdown>{note.text}</Markdown>
              <Group gap={6}>
                <Button size="xs" variant="default" onClick={() => onWrite({ note, append: true })}>
                  Add to it
                </Button>
                <Button size="xs" variant="default" onClick={() => onWrite({ note })}>
                  Edit
                </Button>
                <Button size="xs" variant="subtle" color="gray" onClick={() => setDoomed(note)}>
                  Erase
                </Button>
              </Group>
              {doomed && (
                <Confirm
                  opened
                  title="Erase this note?"
                  action="Erase note"
                  pending={erase.pending}
                  onClose={spare}
                  onConfirm={() => void erase.run({ mission, name, basedOn: doomed.version }).then(spare)}
                >
                  Agents will no longer find {name}.
                </Confirm>
              )}
            </Stack>
          )
        );
      }}
    </Loaded>
  );
}

export function Whiteboard({ mission }: { mission: string }) {
  const { lookOf } = useScene();
  const [{ note: open }, go] = usePlace();
  const [writing, setWriting] = useState<Writing>();
  const live = useLive(Notes, { id: mission });
  const add = (
    <Button size="xs" variant="default" leftSection={<Plus size={14} />} onClick={() => setWriting({})}>
      New note
    </Button>
  );
  return (
    <Section
      title="Whiteboard"
      description="Notes that the run's agents share. Verifiers do not see them."
      actions={add}
    >
      <Loaded live={live}>
        {(data) => {
          const notes = data.mission?.whiteboard.nodes ?? [];
          if (notes.length === 0)
            return (
              <EmptyState icon={StickyNote} title="The whiteboard is empty">
                Agents write here what is too long for a message, and read a note when they need it.
              </EmptyState>
            );
          return (
            <Rows label="Notes">
              {notes.map(({ name, summary, updatedAt, updatedBy: { id, kind } }) => (
                <Row key={name}>
                  <Anchor
                    component="button"
                    fw={500}
                    ta="left"
                    aria-expanded={name === open}
                    onClick={() => go({ note: name === open ? undefined : name })}
                  >
                    {name}
                  </Anchor>
                  <Text size="sm">{summary}</Text>
                  <Facts>
                    <span>
                      Last written by {kind === 'agent' ? lookOf(id).name : personOf(id)},{' '}
                      <TimeAgo at={updatedAt} />
                    </span>
                  </Facts>
                  {name === open && <NoteText mission={mission} name={name} onWrite={setWriting} />}
                </Row>
              ))}
            </Rows>
          );
        }}
      </Loaded>
      {writing && <NoteForm mission={mission} {...writing} onClose={() => setWriting(undefined)} />}
    </Section>
  );
}
