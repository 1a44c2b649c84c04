import { Button, CloseButton, CopyButton, Group, Stack, Text, TextInput } from '@mantine/core';
import { Check, Quote, Search as SearchIcon } from 'lucide-react';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { useLive } from '../api';
import { Dialog } from '../editing/form-dialog';
import { IconButton, Loaded, Notice, Row, Rows } from '../ui';
import { ReadKnowledge, SearchKnowledge, type Passage } from './documents';
import classes from './knowledge.module.css';
import { useKnowledgePlace } from './place';
import type { Owner } from './uploads';

const AT_ONCE = 5;

function PassageRow({
  passage: { name, where, text },
  lines,
  children,
}: {
  passage: Passage;
  lines?: number;
  children?: ReactNode;
}) {
  const place = [name, where].filter(Boolean).join(', ');
  return (
    <Row>
      <Group gap={4} wrap="nowrap">
        <Text size="sm" fw={500} flex={1}>
          {place}
        </Text>
        <CopyButton value={place}>
          {({ copied, copy }) => (
            <IconButton icon={copied ? Check : Quote} label="Copy the citation" of={place} onClick={copy} />
          )}
        </CopyButton>
        {children}
      </Group>
      <Text className={classes.passage} lineClamp={lines} dir="auto">
        {text}
      </Text>
    </Row>
  );
}

function Found({ owner, query }: { owner: Owner; query: string }) {
  const [, go] = useKnowledgePlace();
  return (
    <Loaded live={useLive(SearchKnowledge, { ...owner, query }, { once: true })}>
      {({ searchKnowledge: { passages, notes } }) => (
        <>
          <Notice tone="blue">{notes.join('\n')}</Notice>
          {passages.length === 0 && (
            <Text c="dimmed" ta="center" py="md" role="status">
              No passage matches. Try other words.
            </Text>
          )}
          <Rows label="Passages">
            {passages.map((passage) => (
              <PassageRow key={`${passage.file} ${passage.number}`} passage={passage} lines={6}>
                <Button
                  size="compact-sm"
                  variant="default"
                  flex="none"
                  onClick={() => go({ read: passage.file, from: passage.number })}
                >
                  Read on
                </Button>
              </PassageRow>
            ))}
          </Rows>
        </>
      )}
    </Loaded>
  );
}

/** It asks only when told to, or when `among` changes, since an embedding model may charge for each search. */
export function Search({ owner, among }: { owner: Owner; among: string }) {
  const [{ find }, go] = useKnowledgePlace();
  const [edit, setEdit] = useState<{ of?: string; text: string }>();
  const [repeats, setRepeats] = useState(0);
  const text = edit && edit.of === find ? edit.text : (find ?? '');
  function ask(words: string) {
    if (words === find) setRepeats(repeats + 1);
    else go({ find: words || undefined });
    setEdit(undefined);
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    ask(text.trim());
  }
  return (
    <Stack gap="xs" role="search">
      <form onSubmit={submit}>
        <Group gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            aria-label="Search the files"
            placeholder="Search the files, as an agent would"
            leftSection={<SearchIcon size={16} />}
            rightSection={
              find && <CloseButton size="sm" aria-label="Clear the search" onClick={() => ask('')} />
            }
            value={text}
            onChange={(event) => setEdit({ of: find, text: event.currentTarget.value })}
          />
          <Button type="submit" variant="default">
            Search
          </Button>
        </Group>
      </form>
      {find && <Found key={`${repeats} ${among}`} owner={owner} query={find} />}
    </Stack>
  );
}

export function Reader({ owner }: { owner: Owner }) {
  const [{ read: file, from = 1 }, go] = useKnowledgePlace();
  const live = useLive(
    ReadKnowledge,
    { ...owner, file: file ?? '', from, limit: AT_ONCE },
    { pause: !file, once: true },
  );
  if (!file) return null;
  const total = live.data?.readKnowledge.passages[0]?.of ?? 0;
  return (
    <Dialog title="Read a file" size="xl" onClose={() => go({ read: undefined, from: undefined })}>
      <Stack gap="sm">
        <Group gap="xs">
          <Text size="sm" c="dimmed" flex={1} role="status">
            {total > 0 && `Passages ${from} to ${Math.min(total, from + AT_ONCE - 1)} of ${total}`}
          </Text>
          <Button.Group>
            <Button
              size="xs"
              variant="default"
              disabled={from === 1}
              onClick={() => go({ from: Math.max(1, from - AT_ONCE) })}
            >
              Earlier
            </Button>
            <Button
              size="xs"
              variant="default"
              disabled={from + AT_ONCE > total}
              onClick={() => go({ from: from + AT_ONCE })}
            >
              Later
            </Button>
          </Button.Group>
        </Group>
        <Loaded live={live}>
          {({ readKnowledge: { passages, notes } }) => (
            <>
              <Notice tone="blue">
                {notes.join('\n') || (total === 0 && 'The file has no such passage.')}
              </Notice>
              <Rows label="Passages in order">
                {passages.map((passage) => (
                  <PassageRow key={passage.number} passage={passage} />
                ))}
              </Rows>
            </>
          )}
        </Loaded>
      </Stack>
    </Dialog>
  );
}
