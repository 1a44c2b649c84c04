import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { Eye, Terminal } from 'lucide-react';
import { AgentFace, Notice } from '../../ui';
import { usePlace } from '../places';
import { useScene } from '../scene';
import { Checks, Mark } from './checks';
import type { Review } from './documents';

export const HOW = { executed: 'Executed', read: 'Only read' };

/** Each criterion with its verdicts and their evidence, and then what the engine ran itself. */
export function Proof({ review: { criteria, panel, checkResults, override } }: { review: Review }) {
  const { lookOf } = useScene();
  const [, go] = usePlace();
  return (
    <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
      {override && (
        <Notice tone="amber">
          A person ({override.by}) overrode the verdict: {override.note}
        </Notice>
      )}
      {criteria.map(({ id, text }) => {
        const findings = panel.flatMap(({ agent, findings: all }) =>
          all.filter(({ criterion }) => criterion === id).map((finding) => ({ ...finding, agent })),
        );
        return (
          <Group key={id} gap={9} wrap="nowrap" align="flex-start" role="group" aria-label={text}>
            <Box pt={2} display="flex">
              <Mark met={findings.length > 0 ? findings.every(({ met }) => met) : undefined} />
            </Box>
            <Stack gap={6} miw={0}>
              <Text fw={500}>{text}</Text>
              {findings.map(({ agent, note, evidence }, index) => (
                <div key={index}>
                  <Group gap={6} wrap="nowrap" align="flex-start">
                    <AgentFace agent={lookOf(agent)} size={20} decorative />
                    <Text size="sm" c="dimmed">
                      <b>{lookOf(agent).name}:</b> {note}
                    </Text>
                  </Group>
                  <Group gap={6} mt={4} ml={26}>
                    {evidence.map(({ id: piece, thread, kind, tool }) => (
                      <Button
                        key={piece}
                        size="compact-xs"
                        h={24}
                        variant="default"
                        leftSection={kind === 'executed' ? <Terminal size={12} /> : <Eye size={12} />}
                        onClick={() => go({ evidence: `${thread}/${piece}` })}
                      >
                        {HOW[kind]}: {tool}
                      </Button>
                    ))}
                  </Group>
                </div>
              ))}
            </Stack>
          </Group>
        );
      })}
      <Checks results={checkResults} />
    </Stack>
  );
}
