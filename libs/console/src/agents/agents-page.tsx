import { Button, Group, Table, Text, VisuallyHidden } from '@mantine/core';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Bot, Plus, SearchX, Upload } from 'lucide-react';
import { useLive, type ResultOf } from '../api';
import { AgentFace, ButtonLink, EmptyState, Loaded, Page, PageHeader } from '../ui';
import { AgentMenu } from './agent-menu';
import { ModelFlag } from './controls/model-flag';
import { ListedAgents } from './documents';
import { ImportDialog } from '../editing/import-dialog';
import classes from '../editing/list.module.css';
import { matches, SearchBox } from '../editing/search-box';

type Listed = ResultOf<typeof ListedAgents>['agents']['nodes'][number];

export function AgentsPage() {
  const live = useLive(ListedAgents, {});
  const search = useSearch({ from: '/agents' });
  const navigate = useNavigate();
  const show = (changes: typeof search) =>
    void navigate({ to: '/agents', search: { ...search, ...changes }, replace: true });
  const { q = '' } = search;

  return (
    <Page>
      <PageHeader
        title="Agents"
        description="Each keeps its character, model and tools in every team that it joins."
        actions={
          <>
            <Button
              variant="default"
              leftSection={<Upload size={16} />}
              onClick={() => show({ dialog: 'import' })}
            >
              Import
            </Button>
            <ButtonLink to="/new-agent" leftSection={<Plus size={16} />}>
              New agent
            </ButtonLink>
          </>
        }
      />
      <Group mb="sm" maw={420}>
        <SearchBox label="Search agents" value={q} onChange={(text) => show({ q: text || undefined })} />
      </Group>
      <Loaded live={live}>
        {({ agents: { nodes } }) => {
          const found = nodes.filter(({ id, name, position, model, teams }) =>
            matches(q, [id, name, position, model ?? '', ...teams.map((team) => team.name)]),
          );
          if (found.length > 0) return <AgentTable agents={found} />;
          return nodes.length === 0 ? (
            <EmptyState icon={Bot} title="No agents yet">
              Create one, or import one from a YAML file, and then add it to a team.
            </EmptyState>
          ) : (
            <EmptyState
              icon={SearchX}
              title="No agent matches"
              action={
                <Button variant="default" onClick={() => show({ q: undefined })}>
                  Show all agents
                </Button>
              }
            >
              The search looks at names, positions, models and teams.
            </EmptyState>
          );
        }}
      </Loaded>
      {search.dialog === 'import' && (
        <ImportDialog kind="agent" onClose={() => show({ dialog: undefined })} />
      )}
    </Page>
  );
}

function AgentTable({ agents }: { agents: Listed[] }) {
  return (
    <Table layout="fixed" verticalSpacing={8}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Agent</Table.Th>
          <Table.Th visibleFrom="sm" w="27%">
            Model
          </Table.Th>
          <Table.Th visibleFrom="sm" w="27%">
            Teams
          </Table.Th>
          <Table.Th w={48}>
            <VisuallyHidden>Actions</VisuallyHidden>
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {agents.map((agent) => (
          <Table.Tr key={agent.id} className={classes.row}>
            <Table.Td>
              <Group gap="sm" wrap="nowrap">
                <AgentFace agent={agent} size={32} decorative />
                <div className={classes.names}>
                  <Link to="/agents/$agentId" params={{ agentId: agent.id }} className={classes.link}>
                    {agent.name}
                  </Link>
                  <Text size="xs" c="dimmed" truncate>
                    {agent.position}
                  </Text>
                </div>
                <ModelFlag problem={agent.modelProblem} />
              </Group>
            </Table.Td>
            <Table.Td visibleFrom="sm">
              <Text size="sm" c={agent.model ? undefined : 'dimmed'} truncate>
                {agent.model ?? 'Default'}
              </Text>
            </Table.Td>
            <Table.Td visibleFrom="sm">
              <Text size="sm" c="dimmed" truncate>
                {agent.teams.map(({ name }) => name).join(', ') || 'None'}
              </Text>
            </Table.Td>
            <Table.Td>
              <div className={classes.above}>
                <AgentMenu agent={agent} />
              </div>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
