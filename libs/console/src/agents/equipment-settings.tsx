import { Checkbox, MultiSelect, SimpleGrid, Stack } from '@mantine/core';
import { useLive, type Scalar } from '../api';
import { Panel, Setting } from '../editing/setting';
import type { Draft } from '../editing/use-draft';
import { Loaded, Notice, TextLink } from '../ui';
import type { AgentDraft } from './agent-draft';
import { EquipmentChoices } from './documents';

const TOOLKITS: Record<Scalar<'Toolkit'>, { label: string; description: string }> = {
  repository: {
    label: 'Repository',
    description: 'The engine surveys the repository, sets it up and runs its checks first.',
  },
  search: { label: 'Web search', description: 'Finding pages on the web.' },
  sources: { label: 'Sources', description: 'Fetching, reading and citing pages.' },
  documents: { label: 'Documents', description: 'Making and inspecting office files and PDFs.' },
};

interface NamesProps {
  id: string;
  known: string[];
  value: string[];
  onChange: (names: string[]) => void;
}

/** A name that is no longer known stays, and says so, until it is taken out. */
function Names({ known, ...props }: NamesProps) {
  const data = [...new Set([...known, ...props.value])].map((name) => ({
    value: name,
    label: known.includes(name) ? name : `${name} (missing)`,
  }));
  return (
    <MultiSelect
      {...props}
      data={data}
      searchable
      hidePickedOptions
      placeholder="Add"
      nothingFoundMessage="None to add"
    />
  );
}

export function EquipmentSettings({ draft: { value, set } }: { draft: Draft<AgentDraft> }) {
  const aboutSkills = (
    <>
      It sees their descriptions, and loads the rest when it needs to. They are kept in{' '}
      <TextLink to="/memory/skills" underline="always">
        Memory
      </TextLink>
      .
    </>
  );
  return (
    <Loaded live={useLive(EquipmentChoices, {})}>
      {({ system, skills: all }) => (
        <Panel>
          <Setting label="Skills" meaning={aboutSkills}>
            {(id) => (
              <Names
                id={id}
                known={all.nodes.map(({ name }) => name)}
                value={value.skills}
                onChange={(skills) => set({ skills })}
              />
            )}
          </Setting>
          <Setting label="Toolkits" layout="below">
            <Stack gap="sm">
              <Checkbox.Group
                aria-label="Toolkits"
                value={value.toolkits}
                onChange={(toolkits) => set({ toolkits })}
              >
                <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="xs" mt={4}>
                  {Object.entries(TOOLKITS).map(([name, words]) => (
                    <Checkbox key={name} value={name} {...words} />
                  ))}
                </SimpleGrid>
              </Checkbox.Group>
              <Notice tone="amber">{value.toolkits.includes('search') && system.searchProblem}</Notice>
            </Stack>
          </Setting>
          <Setting
            label="MCP servers"
            meaning={system.mcpProblem ?? 'It gets their tools, under the same permission rules as the rest.'}
          >
            {(id) => (
              <Names
                id={id}
                known={system.mcpServers}
                value={value.mcpServers}
                onChange={(mcpServers) => set({ mcpServers })}
              />
            )}
          </Setting>
        </Panel>
      )}
    </Loaded>
  );
}
