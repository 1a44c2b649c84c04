import { ActionIcon, Group, NativeSelect, Paper, Textarea } from '@mantine/core';
import { ArrowUp, Users } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { createKeptStore, graphql, useLive } from '../../api';
import { excessOf } from '../../editing/setting';
import { FilesLink } from './files-link';
import { useNextFiles } from './next-files';
import { changeNextRun, nextRun, unfinishedIn } from './next-run';
import { useOutbox } from './outbox';
import { RepositoryPicker } from './repository-picker';
import { SlashCommands } from '../../ui';

const TeamChoices = graphql(`
  query TeamChoices {
    teams(first: 1000) {
      nodes {
        id
        name
      }
    }
  }
`);

const COMMANDS = {
  '/status': 'How it stands',
  '/pause': 'Hold every agent',
  '/resume': 'Go on',
  '/stop': 'Stop for good',
};

const unsent = createKeptStore<Partial<Record<string, string>>>('unsent', {});

interface Props {
  team: string | undefined;
  /** Without one, a message starts a run. */
  mission?: { id: string; endedAt: string | null };
  onTeam: (team: string) => void;
}

export function Composer({ team, mission, onTeam }: Props) {
  const teams = useLive(TeamChoices, {}).data?.teams.nodes ?? [];
  const next = nextRun.useValue();
  const message = unsent.useValue()[mission?.id ?? ''];
  const { say, start } = useOutbox();
  const files = useNextFiles();
  const text = mission ? (message ?? '') : next.goal;
  const setText = (typed: string) =>
    mission
      ? unsent.set({ ...unsent.get(), [mission.id]: typed || undefined })
      : changeNextRun({ goal: typed });
  const offered = Object.entries(COMMANDS).filter(
    ([name]) => text.startsWith('/') && name.startsWith(text.trim()),
  );
  const problem =
    offered.length > 0 && !mission
      ? 'Commands work once a mission has started.'
      : (excessOf(text, 100_000) ?? (mission ? undefined : unfinishedIn(next)));
  const held = !mission && files.uploading;
  const ready = text.trim() !== '' && !problem && !held;

  function send(words = text) {
    if (!mission) {
      start(team ?? 'default');
      return;
    }
    say(mission.id, words);
    setText('');
  }
  function onKeyDown(event: KeyboardEvent) {
    // A phone's keyboard has no Shift, so there Enter stays a new line.
    if (
      event.key !== 'Enter' ||
      event.shiftKey ||
      event.nativeEvent.isComposing ||
      matchMedia('(pointer: coarse)').matches
    )
      return;
    event.preventDefault();
    const [completion] = offered[0] ?? [];
    if (completion && completion !== text.trim()) setText(completion);
    else if (ready) send();
  }
  function pick(other: string) {
    if (mission && text) changeNextRun({ goal: text });
    onTeam(other);
  }

  return (
    <Paper withBorder radius="lg" px="sm" pt={4} pb={8} shadow="xs" bg="var(--surface-raised)">
      {mission && <SlashCommands offered={offered} onPick={(name) => send(name)} />}
      <Textarea
        variant="unstyled"
        autosize
        minRows={mission ? 1 : 2}
        maxRows={8}
        aria-label={mission ? 'Message' : 'Mission'}
        placeholder={
          !mission
            ? 'What do you want done?'
            : mission.endedAt
              ? 'Ask for a follow-up'
              : 'Write to the lead, or type / for commands'
        }
        value={text}
        error={problem ?? (held && 'The run can start once its files are uploaded.')}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Group gap={6} wrap="nowrap">
        <NativeSelect
          size="xs"
          maw={190}
          aria-label="Team"
          leftSection={<Users size={14} />}
          data={[
            ...(teams.some(({ id }) => id === team)
              ? []
              : [{ value: team ?? '', label: team ?? "This run's team" }]),
            ...teams.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={team ?? ''}
          onChange={(event) => pick(event.currentTarget.value)}
        />
        {!mission && <RepositoryPicker size="xs" maw={190} />}
        <FilesLink team={team ?? 'default'} mission={mission?.id} count={mission ? 0 : files.names.length} />
        <ActionIcon
          ml="auto"
          size={30}
          radius="xl"
          aria-label="Send"
          disabled={!ready}
          onClick={() => send()}
        >
          <ArrowUp size={16} />
        </ActionIcon>
      </Group>
    </Paper>
  );
}
