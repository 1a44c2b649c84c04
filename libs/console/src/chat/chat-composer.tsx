import { ActionIcon, CloseButton, FileButton, Group, Paper, Text, Textarea, Tooltip } from '@mantine/core';
import { ArrowUp, Paperclip } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { excessOf } from '../editing/setting';
import run from '../run/run.module.css';
import { fileTarget, SlashCommands } from '../ui';
import classes from './chat.module.css';
import { useDesk } from './desk';
import { changeDraft, useDraft, type Draft } from './drafts';
import { Answering } from './speech';

/** The gateway has the same limits. */
const MOST = { characters: 20_000, files: 10, bytes: 100 * 2 ** 20 };
const COMMANDS = {
  '/status': 'How it stands',
  '/mission': 'Start one with this goal',
  '/pause': 'Hold a mission',
  '/resume': 'Go on',
  '/stop': 'Stop for good',
  '/budget': 'Set its cap',
  '/help': 'More',
};

function problemIn({ text, files }: Draft): string | undefined {
  const large = files.find(({ size }) => size > MOST.bytes);
  if (large) return `${large.name} is over 100 MB, the limit for one file. Split it.`;
  if (files.length > MOST.files) return `A message may have ${MOST.files} files. Send the rest with another.`;
  return excessOf(text, MOST.characters);
}

interface Props {
  /** Whose draft it holds. */
  scope: string;
  /** One can write, and not yet send. */
  held: boolean;
  field?: Ref<HTMLTextAreaElement>;
  onSend: (draft: Draft) => void;
  /** Beside the button for files. */
  children?: ReactNode;
}

export function ChatComposer({ scope, held, field, onSend, children }: Props) {
  const { mayWrite } = useDesk();
  const draft = useDraft(scope);
  const { text, files, replyTo } = draft;
  const [folder, setFolder] = useState<string>();
  const resetPicker = useRef<() => void>(null);
  const change = (changes: Partial<Draft>) => changeDraft(scope, () => changes);
  const offered = Object.entries(COMMANDS).filter(([name]) => text.startsWith('/') && name.startsWith(text));
  const problem = problemIn(draft);
  const ready = (text.trim() !== '' || files.length > 0) && !problem && !held;

  function attach(more: File[], folders: string[] = []) {
    setFolder(folders[0]);
    change({ files: [...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more] });
    resetPicker.current?.();
  }
  function send() {
    onSend(draft);
    setFolder(undefined);
    change({ text: '', files: [], replyTo: undefined });
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') change({ replyTo: undefined });
    // A phone's keyboard has no Shift, so there Enter stays a new line.
    if (event.key !== 'Enter' || event.shiftKey || matchMedia('(pointer: coarse)').matches) return;
    event.preventDefault();
    const [completion] = offered[0] ?? [];
    if (completion && completion !== text) change({ text: `${completion} ` });
    else if (ready) send();
  }

  if (!mayWrite)
    return (
      <Text size="sm" c="dimmed" ta="center" className={classes.foot}>
        Your role lets you read this, and not write.
      </Text>
    );
  return (
    <div className={classes.foot}>
      <Paper
        withBorder
        radius="lg"
        px="sm"
        pt={4}
        pb={8}
        shadow="xs"
        className={`${run.column} ${classes.composer}`}
        {...fileTarget(attach)}
      >
        {replyTo && (
          <Group gap={4} pt={4} wrap="nowrap" justify="space-between">
            <Answering excerpt={replyTo.excerpt} />
            <CloseButton
              size="sm"
              aria-label="Cancel the reply"
              onClick={() => change({ replyTo: undefined })}
            />
          </Group>
        )}
        <SlashCommands offered={offered} onPick={(name) => change({ text: `${name} ` })} />
        <Textarea
          ref={field}
          variant="unstyled"
          autosize
          maxRows={8}
          autoFocus={!matchMedia('(pointer: coarse)').matches}
          aria-label="Message"
          placeholder={replyTo ? 'Write your reply' : 'Write to the lead, or type / for commands'}
          value={text}
          error={problem ?? (folder && `${folder} is a folder. Attach the files in it.`)}
          onChange={(event) => change({ text: event.currentTarget.value })}
          onKeyDown={onKeyDown}
        />
        <Group gap={6} wrap="nowrap" align="flex-end">
          <Group gap={6} miw={0}>
            {children}
            <FileButton multiple resetRef={resetPicker} onChange={attach}>
              {(props) => (
                <Tooltip label="Attach files">
                  <ActionIcon variant="subtle" color="gray" size={30} aria-label="Attach files" {...props}>
                    <Paperclip size={16} />
                  </ActionIcon>
                </Tooltip>
              )}
            </FileButton>
            {files.map((file, index) => (
              <span key={index} className={classes.file}>
                {file.name}
                <CloseButton
                  size="xs"
                  aria-label={`Remove ${file.name}`}
                  onClick={() => change({ files: files.toSpliced(index, 1) })}
                />
              </span>
            ))}
          </Group>
          <ActionIcon ml="auto" size={30} radius="xl" aria-label="Send" disabled={!ready} onClick={send}>
            <ArrowUp size={16} />
          </ActionIcon>
        </Group>
      </Paper>
    </div>
  );
}
