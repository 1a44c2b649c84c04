import { ActionIcon, Menu } from '@mantine/core';
import { Download, Ellipsis, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../api';
import { Confirm } from '../ui';
import { DeleteAgent } from './documents';
import { exportYaml } from '../editing/yaml-files';

interface Props {
  agent: { id: string; name: string; teams: { name: string }[] };
  /** Edits that an export would not hold. */
  dirty?: boolean;
  onDeleted?: () => void;
}

export function AgentMenu({ agent, dirty, onDeleted }: Props) {
  const remove = useCommand(DeleteAgent);
  const [asking, setAsking] = useState(false);
  const teams = new Intl.ListFormat('en').format(agent.teams.map(({ name }) => name));

  async function confirm() {
    const done = await remove.run({ agent: agent.id });
    setAsking(false);
    if (done) onDeleted?.();
  }

  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${agent.name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Download size={16} />} onClick={() => void exportYaml('agent', agent.id)}>
            {dirty ? 'Export as last saved' : 'Export as YAML'}
          </Menu.Item>
          <Menu.Item c="var(--tone-red)" leftSection={<Trash2 size={16} />} onClick={() => setAsking(true)}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking && (
        <Confirm
          opened
          title="Delete this agent?"
          action="Delete agent"
          pending={remove.pending}
          onConfirm={() => void confirm()}
          onClose={() => setAsking(false)}
        >
          {agent.name} will be deleted for good{teams && `, and will leave ${teams}`}. Missions that have
          started go on as they are.
        </Confirm>
      )}
    </>
  );
}
