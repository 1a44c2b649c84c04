import { Box, Paper, SimpleGrid, Table, Text, Title, VisuallyHidden } from '@mantine/core';
import { Files } from '../run/result/files';
import { formatCount, formatTokens, formatUsd, labelOf, Markdown, TextLink, titleOf } from '../ui';
import type { Compared } from './documents';

type Cell = (mission: Compared) => string;

const FACTS: Record<string, Cell> = {
  Goal: ({ goal }) => titleOf(goal),
  'Forked from': ({ origin }) =>
    origin?.mission ? `${origin.mission}, at position ${origin.position ?? 0}` : '–',
  Status: ({ status }) => labelOf(status),
  Result: ({ result }) => (result ? labelOf(result.verification) : '–'),
  Models: ({ team }) => [...new Set(team.members.map(({ model }) => model))].join(', '),
  'Own calls': ({ usage }) =>
    `${formatCount(usage.modelCalls, 'call')}, ${formatTokens(usage.inputTokens + usage.outputTokens)} tokens`,
  'Own cost': ({ usage }) => formatUsd(usage.usd),
};

const taskCell =
  (id: string): Cell =>
  ({ tasks }) => {
    const task = tasks.nodes.find((each) => each.id === id);
    return task ? `${labelOf(task.state)}, ${formatCount(task.attempts, 'attempt')}` : '–';
  };

function Outcome({ mission: { id, result } }: { mission: Compared }) {
  return (
    <Box component="section" aria-label={id} miw={0}>
      <Title order={2} fz="md" mb="xs" style={{ overflowWrap: 'anywhere' }}>
        Result of {id}
      </Title>
      <Paper withBorder p="md" mb="md">
        {result ? <Markdown>{result.text}</Markdown> : <Text c="dimmed">It has no result yet.</Text>}
      </Paper>
      <Files id={id} delivered={false} />
    </Box>
  );
}

export function Comparison({ missions }: { missions: [Compared, Compared] }) {
  const taskIds = new Set(missions.flatMap(({ tasks }) => tasks.nodes.map(({ id }) => id)));
  const rows = [...Object.entries(FACTS), ...[...taskIds].map((id) => [`Task ${id}`, taskCell(id)] as const)];
  return (
    <>
      <Table aria-label="Comparison" layout="fixed" mb="lg" style={{ overflowWrap: 'anywhere' }}>
        <Table.Thead>
          <Table.Tr>
            <Table.Td w="22%" />
            {missions.map(({ id }) => (
              <Table.Th key={id}>
                <TextLink to="/missions/$missionId" params={{ missionId: id }}>
                  {id}
                </TextLink>
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(([name, cell]) => {
            const [left, right] = missions.map(cell);
            return (
              <Table.Tr key={name} bg={left === right ? undefined : 'var(--surface-sunken)'}>
                <Table.Th scope="row">
                  {name}
                  {left !== right && (
                    <>
                      <span aria-hidden> ≠</span>
                      <VisuallyHidden>, differs</VisuallyHidden>
                    </>
                  )}
                </Table.Th>
                <Table.Td>{left}</Table.Td>
                <Table.Td>{right}</Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
      {missions.some(({ tasks }) => tasks.pageInfo.hasNextPage) && (
        <Text size="sm" c="dimmed" mb="lg">
          These are the first 200 tasks. The command musterlog compare looks at them all.
        </Text>
      )}
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        {missions.map((mission) => (
          <Outcome key={mission.id} mission={mission} />
        ))}
      </SimpleGrid>
    </>
  );
}
