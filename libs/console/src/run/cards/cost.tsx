import { Stack, Text } from '@mantine/core';
import { graphql, useLive } from '../../api';
import { Section } from '../../editing/setting';
import { BarChart } from '../../overview/charts';
import { formatCount, formatTokens, formatUsd, Loaded, sentenceCase } from '../../ui';
import { useScene } from '../scene';

const Spent = graphql(`
  fragment Spent on Usage {
    inputTokens
    outputTokens
  }
`);

const RunCost = graphql(
  `
    query RunCost($id: ID!) {
      mission(id: $id) {
        usage {
          usd
          modelCalls
          ...Spent
        }
        overhead {
          handOff
          sharing
          merging
          recall
        }
        purpose: costs(by: purpose) {
          nodes {
            key
            usage {
              ...Spent
            }
          }
        }
        agent: costs(by: agent, first: 200) {
          nodes {
            key
            usage {
              ...Spent
            }
          }
        }
      }
    }
  `,
  [Spent],
);

const OVERHEAD = [
  { key: 'handOff', label: 'Hand-off: summaries and results passed on' },
  { key: 'sharing', label: 'Sharing: messages and the whiteboard' },
  { key: 'merging', label: 'Merging: checkpoints and conflicts' },
  { key: 'recall', label: 'Recall: lessons, and lists of files and skills' },
] as const;

const tokensIn = (usage: { inputTokens: number; outputTokens: number }) =>
  usage.inputTokens + usage.outputTokens;

export function Cost() {
  const { mission, lookOf } = useScene();
  const labels = { purpose: sentenceCase, agent: (id: string) => lookOf(id).name };
  return (
    <Loaded live={useLive(RunCost, { id: mission?.id ?? '' })}>
      {({ mission: found }) =>
        !found?.usage.modelCalls ? (
          <Text c="dimmed">Nothing has been spent yet.</Text>
        ) : (
          <Stack gap={28}>
            <Text>
              {formatTokens(tokensIn(found.usage))} tokens in{' '}
              {formatCount(found.usage.modelCalls, 'model call')},{' '}
              {found.usage.usd === null ? 'at an unknown price' : `for ${formatUsd(found.usage.usd)}`}.
            </Text>
            <Section
              title="Tokens spent on working as a team"
              description="They are part of the total. Merging is counted, and the rest are estimates."
            >
              <BarChart
                format={formatTokens}
                data={OVERHEAD.map((part) => ({ ...part, value: found.overhead[part.key] }))}
              />
            </Section>
            {(['purpose', 'agent'] as const).map((by) => (
              <Section key={by} title={`Tokens by ${by}`}>
                <BarChart
                  format={formatTokens}
                  data={found[by].nodes.map(({ key, usage }) => ({
                    key: key ?? '',
                    label: labels[by](key ?? ''),
                    value: tokensIn(usage),
                  }))}
                />
              </Section>
            ))}
          </Stack>
        )
      }
    </Loaded>
  );
}
