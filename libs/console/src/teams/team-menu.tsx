import { ActionIcon, Menu } from '@mantine/core';
import { Download, Ellipsis, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api';
import { exportYaml } from '../editing/yaml-files';
import { Confirm } from '../ui';
import { DeleteTeam } from './documents';

interface Props {
  team: { id: string; name: string };
  onDeleted?: () => void;
  /** Further items, which come first. */
  children?: ReactNode;
}

export function TeamMenu({ team, onDeleted, children }: Props) {
  const remove = useCommand(DeleteTeam);
  const [asking, setAsking] = useState(false);
  async function confirm() {
    const done = await remove.run({ team: team.id });
    setAsking(false);
    if (done) onDeleted?.();
  }
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${team.name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {children}
          <Menu.Item leftSection={<Download size={16} />} onClick={() => void exportYaml('team', team.id)}>
            Export as YAML
          </Menu.Item>
          <Menu.Item c="var(--tone-red)" leftSection={<Trash2 size={16} />} onClick={() => setAsking(true)}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking && (
        <Confirm
          opened
          title="Delete this team?"
          action="Delete team"
          pending={remove.pending}
          onConfirm={() => void confirm()}
          onClose={() => setAsking(false)}
        >
          {team.name} will be deleted for good. Its agents stay, and so do its missions.
        </Confirm>
      )}
    </>
  );
}
