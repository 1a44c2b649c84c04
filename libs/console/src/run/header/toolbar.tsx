import { ActionIcon, Button, Group, Menu, Text, Tooltip } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import {
  Ellipsis,
  History,
  Pause as PauseIcon,
  Pencil,
  Play,
  Plus,
  SlidersHorizontal,
  Square,
  UserPlus,
  type LucideIcon,
  Trash2,
} from 'lucide-react';
import { useState, type ComponentProps } from 'react';
import { useCommand, useLive } from '../../api';
import { Resume, Stop } from '../../requests';
import { Confirm, StatusDot, TimeAgo, titleOf } from '../../ui';
import { Pause, TeamRuns, type Mission } from '../documents';
import { useScene } from '../scene';
import { AddAgentsDialog } from './add-agents';
import { CopyItems } from '../../forks/copy-items';
import { EraseDialog } from './erase-dialog';
import { ChatTool } from '../../chat/chat-tool';

function Tool({
  label,
  icon: Icon,
  ...props
}: { label: string; icon: LucideIcon } & Pick<ComponentProps<'button'>, 'onClick' | 'ref'>) {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="default" size={30} aria-label={label} {...props}>
        <Icon size={Icon === Square ? 12 : 15} fill={Icon === Square ? 'currentColor' : 'none'} />
      </ActionIcon>
    </Tooltip>
  );
}

function Controls({ mission: { id: mission, status } }: { mission: Mission }) {
  const resting = status === 'paused' || status === 'sleeping';
  const pause = useCommand(Pause);
  const resume = useCommand(Resume);
  const stop = useCommand(Stop);
  const [asking, setAsking] = useState(false);
  return (
    <>
      {resting && (
        <Button
          size="xs"
          leftSection={<Play size={14} />}
          loading={resume.pending}
          onClick={() => void resume.run({ mission })}
        >
          Resume
        </Button>
      )}
      {status !== 'paused' && (
        <Button
          size="xs"
          variant="default"
          leftSection={<PauseIcon size={14} />}
          loading={pause.pending}
          onClick={() => void pause.run({ mission })}
        >
          Pause
        </Button>
      )}
      <Tool label="Stop" icon={Square} onClick={() => setAsking(true)} />
      <Confirm
        opened={asking}
        title="Stop this mission?"
        action="Stop mission"
        pending={stop.pending}
        onClose={() => setAsking(false)}
        onConfirm={() => void stop.run({ mission }).then(() => setAsking(false))}
      >
        It stops for good. What it has done so far stays on record.
      </Confirm>
    </>
  );
}

function EarlierRuns({ team }: { team: string }) {
  const runs = useLive(TeamRuns, { team }).data?.missions.nodes;
  const navigate = useNavigate();
  if (runs?.length === 0) return <Menu.Item disabled>This team has not run yet</Menu.Item>;
  return runs?.map(({ id, goal, status, startedAt }) => (
    <Menu.Item
      key={id}
      leftSection={<StatusDot status={status} />}
      rightSection={
        <Text span size="xs" c="dimmed">
          <TimeAgo at={startedAt} />
        </Text>
      }
      onClick={() => void navigate({ to: '/missions/$missionId', params: { missionId: id } })}
    >
      <Text inherit lineClamp={1} style={{ overflowWrap: 'anywhere' }}>
        {titleOf(goal)}
      </Text>
    </Menu.Item>
  ));
}

export function Toolbar() {
  const { team, mission, open } = useScene();
  const navigate = useNavigate();
  const [adding, setAdding] = useState(false);
  const [erasing, setErasing] = useState(false);
  return (
    <Group gap={6} role="group" aria-label="Toolbar">
      {mission && open && <Controls mission={mission} />}
      <ChatTool team={team?.id} mission={mission?.id} />
      {(team ?? open) && <Tool label="Add agents" icon={UserPlus} onClick={() => setAdding(true)} />}
      {team && (
        <>
          <Menu position="bottom-end" width={340}>
            <Menu.Target>
              <Tool label="Earlier runs" icon={History} />
            </Menu.Target>
            <Menu.Dropdown mah={400} style={{ overflowY: 'auto' }}>
              <EarlierRuns team={team.id} />
            </Menu.Dropdown>
          </Menu>
          <Tool
            label="Set up a run"
            icon={SlidersHorizontal}
            onClick={() =>
              void navigate({ to: '/teams/$teamId/$view', params: { teamId: team.id, view: 'setup' } })
            }
          />
          <Tool
            label="Edit the team"
            icon={Pencil}
            onClick={() =>
              void navigate({
                to: '/teams/$teamId/edit/$section',
                params: { teamId: team.id, section: 'profile' },
              })
            }
          />
          {mission && (
            <Tool
              label="New run"
              icon={Plus}
              onClick={() =>
                void navigate({ to: '/teams/$teamId/$view', params: { teamId: team.id, view: 'run' } })
              }
            />
          )}
        </>
      )}
      {mission && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Tool label="Compare or export" icon={Ellipsis} />
          </Menu.Target>
          <Menu.Dropdown>
            <CopyItems mission={mission.id} />
            <Menu.Divider />
            <Menu.Item leftSection={<Trash2 size={14} />} onClick={() => setErasing(true)}>
              Erase for good
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      )}
      {mission && <EraseDialog mission={mission.id} opened={erasing} onClose={() => setErasing(false)} />}
      {adding && <AddAgentsDialog onClose={() => setAdding(false)} />}
    </Group>
  );
}
