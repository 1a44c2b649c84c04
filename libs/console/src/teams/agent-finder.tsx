import { Combobox, Group, Text, TextInput, useCombobox } from '@mantine/core';
import { Plus, UserPlus } from 'lucide-react';
import { useState } from 'react';
import { ListedAgents } from '../agents/documents';
import { NewAgentDialog } from '../agents/new-agent-dialog';
import { useLive } from '../api';
import { matches } from '../editing/search-box';
import { AgentFace } from '../ui';

/** No agent's id starts with a plus. */
const CREATE = '+';

/** Finds a stored agent that is not among `taken`, or makes a new one. */
export function AgentFinder({ taken, onChoose }: { taken: string[]; onChoose: (agent: string) => void }) {
  const agents = useLive(ListedAgents, {}).data?.agents.nodes ?? [];
  const [search, setSearch] = useState('');
  const [creating, setCreating] = useState(false);
  const box = useCombobox();
  const found = agents.filter(
    ({ id, name, position }) => !taken.includes(id) && matches(search, [id, name, position]),
  );

  function choose(id: string) {
    box.closeDropdown();
    setCreating(id === CREATE);
    if (id === CREATE) return;
    setSearch('');
    onChoose(id);
  }

  return (
    <>
      <Combobox store={box} onOptionSubmit={choose} shadow="md">
        <Combobox.Target withExpandedAttribute>
          <TextInput
            aria-label="Find an agent to add"
            placeholder="Find an agent to add"
            leftSection={<UserPlus size={16} />}
            value={search}
            onClick={() => box.openDropdown()}
            onBlur={() => box.closeDropdown()}
            onChange={(event) => {
              setSearch(event.currentTarget.value);
              box.openDropdown();
            }}
          />
        </Combobox.Target>
        <Combobox.Dropdown>
          <Combobox.Options aria-label="Agents" mah={300} style={{ overflowY: 'auto' }}>
            {found.slice(0, 50).map((agent) => (
              <Combobox.Option key={agent.id} value={agent.id}>
                <Group gap="xs" wrap="nowrap">
                  <AgentFace agent={agent} size={22} decorative />
                  <Text inherit truncate>
                    <b>{agent.name}</b> {agent.position}
                  </Text>
                </Group>
              </Combobox.Option>
            ))}
            <Combobox.Option value={CREATE}>
              <Group gap="xs">
                <Plus size={22} />
                Create a new agent
              </Group>
            </Combobox.Option>
          </Combobox.Options>
        </Combobox.Dropdown>
      </Combobox>
      {creating && <NewAgentDialog name={search} onCreated={choose} onClose={() => setCreating(false)} />}
    </>
  );
}
