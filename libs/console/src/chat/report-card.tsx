import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { Activity, CircleHelp, Download, Flag, Reply, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { downloadFile } from '../run/result/download-file';
import { Confirm, formatCount, IconButton, Markdown, TextLink } from '../ui';
import classes from './chat.module.css';
import { useDesk } from './desk';
import type { Entry } from './documents';

type Choice = Entry['choices'][number];

export interface ReportActions {
  /** A choice of this entry is on its way. */
  choosing: boolean;
  onChoose: (choice: Choice) => void;
  onReply: () => void;
}

const FIRST_FILES = 8;
const PROGRESS = { title: 'Progress', icon: Activity, tone: 'blue' };
const LOOKS: Partial<Record<Entry['kind'], typeof PROGRESS>> = {
  stuck: { title: 'Stuck', icon: TriangleAlert, tone: 'red' },
  decision: { title: 'Decision', icon: CircleHelp, tone: 'amber' },
  result: { title: 'Result', icon: Flag, tone: 'brand' },
};

function Choices({ choices, choosing, onChoose, onReply }: ReportActions & { choices: Choice[] }) {
  const { mayWrite } = useDesk();
  const [stop, setStop] = useState<Choice>();
  function press(choice: Choice) {
    if (choice.id === 'revise') onReply();
    else if (choice.id === 'stop') setStop(choice);
    else onChoose(choice);
  }
  return (
    <Group gap={6} role="group" aria-label="Choices">
      {choices.map((choice) => (
        <Button
          key={choice.id}
          size="xs"
          className={classes.choice}
          variant={['approve', 'budget', 'resume'].includes(choice.id) ? 'filled' : 'default'}
          disabled={choosing || !mayWrite}
          onClick={() => press(choice)}
        >
          {choice.label}
        </Button>
      ))}
      {stop && (
        <Confirm
          opened
          title="Stop this mission?"
          action="Stop mission"
          onClose={() => setStop(undefined)}
          onConfirm={() => {
            setStop(undefined);
            onChoose(stop);
          }}
        >
          It stops for good. What it has done so far stays on record.
        </Confirm>
      )}
    </Group>
  );
}

function ResultFiles({ mission, output }: { mission: string; output: NonNullable<Entry['output']> }) {
  const { snapshot, paths, more } = output;
  const [all, setAll] = useState(paths.length <= FIRST_FILES);
  return (
    <Group gap={6} role="group" aria-label="Files">
      {paths.slice(0, all ? undefined : FIRST_FILES).map((path) => (
        <button
          key={path}
          type="button"
          className={classes.file}
          aria-label={`Download ${path}`}
          onClick={() => downloadFile(mission, snapshot, path)}
        >
          <Download size={13} />
          {path}
        </button>
      ))}
      {!all && (
        <Button size="compact-xs" variant="subtle" color="gray" onClick={() => setAll(true)}>
          Show {paths.length - FIRST_FILES} more
        </Button>
      )}
      {all && more > 0 && (
        <Text size="xs" c="dimmed">
          The mission's page has {formatCount(more, 'more file')}.
        </Text>
      )}
    </Group>
  );
}

/** What the engine tells of a mission. */
export function ReportCard({ entry, time, ...actions }: ReportActions & { entry: Entry; time: ReactNode }) {
  const { number, kind, text, mission, choices, settled, output } = entry;
  const { title, icon: Icon, tone } = LOOKS[kind] ?? PROGRESS;
  const { mayWrite } = useDesk();
  const [standing, ...details] = text.split('\n');
  return (
    <Paper
      component="article"
      id={`entry-${number}`}
      aria-label={title}
      withBorder
      className={classes.card}
      data-open={choices.length > 0 || undefined}
    >
      <Group gap={8} wrap="nowrap" mih={28} fz="xs" c="dimmed">
        <Icon size={15} color={`var(--tone-${settled === null ? tone : 'gray'})`} />
        <Text size="sm" fw={600} c="var(--mantine-color-text)">
          {title}
        </Text>
        {kind !== 'progress' && time}
        <Group gap={4} ml="auto" wrap="nowrap" flex="none">
          {mission && (
            <TextLink
              to="/missions/$missionId/$view"
              params={{ missionId: mission, view: output ? 'result' : 'run' }}
              c="var(--tone-brand)"
            >
              Open mission
            </TextLink>
          )}
          {mayWrite && settled === null && (
            <IconButton icon={Reply} label="Reply" of={`to entry ${number}`} onClick={actions.onReply} />
          )}
        </Group>
      </Group>
      <Stack gap={10}>
        {kind === 'progress' ? (
          // It changes too often to be read aloud each time.
          <div aria-live="off">
            <Text>{standing}</Text>
            <Text size="sm" c="dimmed" style={{ whiteSpace: 'pre-line' }}>
              {details.join('\n')}
            </Text>
          </div>
        ) : (
          <Markdown>{text}</Markdown>
        )}
        {mission && output && output.paths.length > 0 && <ResultFiles mission={mission} output={output} />}
        {choices.length > 0 && <Choices choices={choices} {...actions} />}
        {settled && (
          <Text size="sm" c="dimmed">
            {settled}
          </Text>
        )}
      </Stack>
    </Paper>
  );
}
