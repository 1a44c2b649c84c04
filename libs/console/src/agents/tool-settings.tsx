import {
  ActionIcon,
  Autocomplete,
  Button,
  Checkbox,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Switch,
  Text,
  TextInput,
} from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useLive } from '../api';
import { Loaded } from '../ui';
import type { AgentDraft, Rule } from './agent-draft';
import { ToolChoices } from './documents';
import { Panel, Setting } from '../editing/setting';
import type { Draft } from '../editing/use-draft';

const MEANINGS: Partial<Record<string, string>> = {
  read_file: 'Read files',
  list_files: 'List files',
  search_files: 'Search in files',
  write_file: 'Write files',
  edit_file: 'Edit files',
  run_command: 'Run commands',
  send_message: 'Write to other members',
  consult: 'Ask another member for advice',
  spawn: 'Start helpers',
  hand_over: 'Hand its task to another Worker',
};

const EFFECTS = [
  { value: 'allow', label: 'Allow' },
  { value: 'ask', label: 'Ask' },
  { value: 'deny', label: 'Deny' },
];

export function ToolSettings({ draft: { value, set } }: { draft: Draft<AgentDraft> }) {
  const live = useLive(ToolChoices, {});
  const { tools, permissions } = value;
  return (
    <Loaded live={live}>
      {({ agentTools, grantableTools }) => (
        <Panel>
          <Setting
            label="All of its role's tools"
            meaning="Switch this off to choose. It can always hand in its work."
            layout="end"
          >
            {(id) => (
              <Switch
                id={id}
                checked={tools === null}
                onChange={() => set({ tools: tools ? null : agentTools })}
              />
            )}
          </Setting>
          {tools && (
            <Setting label="Tools" meaning="It gets those of them that its role has." layout="below">
              <Checkbox.Group
                aria-label="Tools"
                value={tools}
                onChange={(chosen) => set({ tools: agentTools.filter((tool) => chosen.includes(tool)) })}
              >
                <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="xs" mt={4}>
                  {agentTools.map((tool) => (
                    <Checkbox key={tool} value={tool} label={MEANINGS[tool] ?? tool} description={tool} />
                  ))}
                </SimpleGrid>
              </Checkbox.Group>
            </Setting>
          )}
          <Setting
            label="Permission rules"
            meaning="Deny always wins, Ask waits for a person, and Allow spares a question under Strict safety. The tool “edit” means all that change files, and * stands for any text."
            layout="below"
          >
            <Rules
              rules={permissions}
              tools={['edit', ...agentTools, ...grantableTools]}
              onChange={(rules) => set({ permissions: rules })}
            />
            <Text size="xs" c="dimmed" mt="xs">
              To let it manage agents and teams, add an Allow or Ask rule, with no pattern, for{' '}
              {new Intl.ListFormat('en', { type: 'disjunction' }).format(grantableTools)}.
            </Text>
          </Setting>
        </Panel>
      )}
    </Loaded>
  );
}

function Rules({
  rules,
  tools,
  onChange,
}: {
  rules: Rule[];
  tools: string[];
  onChange: (rules: Rule[]) => void;
}) {
  return (
    <Stack gap="xs" align="flex-start">
      {rules.map((rule, index) => {
        const change = (changes: Partial<Rule>) => onChange(rules.with(index, { ...rule, ...changes }));
        return (
          <Group
            key={index}
            gap={6}
            w="100%"
            role="group"
            aria-label={`Rule ${index + 1}`}
            wrap="nowrap"
            align="flex-start"
          >
            <Group gap={6} flex={1}>
              <NativeSelect
                aria-label="Effect"
                w={92}
                data={EFFECTS}
                value={rule.effect}
                onChange={(event) => change({ effect: event.currentTarget.value as Rule['effect'] })}
              />
              <Autocomplete
                aria-label="Tool"
                placeholder="Tool"
                flex="1 1 130px"
                autoCapitalize="none"
                data={tools}
                value={rule.tool}
                onChange={(tool) => change({ tool })}
              />
              <TextInput
                aria-label="Command or path"
                placeholder="Any command or path"
                flex="2 1 200px"
                spellCheck={false}
                autoCapitalize="none"
                value={rule.pattern}
                onChange={(event) => change({ pattern: event.currentTarget.value })}
              />
            </Group>
            <ActionIcon
              variant="subtle"
              color="gray"
              size={36}
              aria-label="Remove the rule"
              onClick={() => onChange(rules.toSpliced(index, 1))}
            >
              <X size={16} />
            </ActionIcon>
          </Group>
        );
      })}
      <Button
        variant="default"
        size="xs"
        leftSection={<Plus size={14} />}
        onClick={() => onChange([...rules, { effect: 'ask', tool: '', pattern: '' }])}
      >
        Add rule
      </Button>
    </Stack>
  );
}
