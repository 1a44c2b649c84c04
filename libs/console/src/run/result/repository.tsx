import { Stack, Text } from '@mantine/core';
import { useLive } from '../../api';
import { Section } from '../../editing/setting';
import { Part } from '../../requests';
import { Facts, Fold, Notice, Output, Row, Rows, sentenceCase } from '../../ui';
import type { Mission } from '../documents';
import { Checks } from './checks';
import { Groundwork } from './documents';

export function Repository({ mission: { id, setup } }: { mission: Mission }) {
  const { baseline, survey } = useLive(Groundwork, { id }).data?.mission ?? {};
  if (!survey && !baseline?.length) return null;
  const inferred = setup === null && survey?.setup;
  const commands = [
    ...(inferred ? [{ kind: 'setup', command: inferred, source: 'the lockfile' }] : []),
    ...(survey?.commands ?? []),
  ];
  return (
    <Section title="The repository" description="What the engine found before any change.">
      <Stack style={{ overflowWrap: 'anywhere' }}>
        {baseline && baseline.length > 0 && (
          <Part label="Checks on the untouched files">
            <Stack gap="xs">
              <Checks results={baseline} />
            </Stack>
          </Part>
        )}
        {survey && (
          <Part label="Its commands">
            {commands.length === 0 && <Text c="dimmed">None were found.</Text>}
            <Rows label="Commands">
              {commands.map(({ kind, command, source }, index) => (
                <Row
                  key={index}
                  actions={
                    <Facts>
                      {sentenceCase(kind)}, from {source}
                    </Facts>
                  }
                >
                  <Text size="sm" ff="monospace">
                    {command}
                  </Text>
                </Row>
              ))}
            </Rows>
          </Part>
        )}
        <Notice tone="blue">{survey?.notes.join('\n')}</Notice>
        {survey?.instructions && (
          <Fold
            summary={
              <Text span size="sm">
                Its instructions for agents
              </Text>
            }
          >
            <Output>{survey.instructions}</Output>
          </Fold>
        )}
      </Stack>
    </Section>
  );
}
