import { Group, Paper, SegmentedControl, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { ChartColumn } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql, useLive, type FragmentOf } from '../api';
import {
  EmptyState,
  formatTokens,
  formatUsd,
  Loaded,
  Notice,
  Page,
  PageHeader,
  sentenceCase,
  TextLink,
  titleOf,
  useNow,
} from '../ui';
import { BarChart, ColumnChart } from './charts';
import { PERIODS, slotsOf, type Period } from './periods';

const Share = graphql(`
  fragment Share on SpendingShare {
    key
    label
    knownUsd
    usage {
      inputTokens
      outputTokens
    }
  }
`);

const Spending = graphql(
  `
    query Spending($since: DateTime, $by: SpendingDimension!, $timeZone: String) {
      spending(since: $since) {
        total {
          knownUsd
          usage {
            usd
            modelCalls
            inputTokens
            outputTokens
            cacheReadTokens
          }
        }
        times: shares(by: $by, timeZone: $timeZone) {
          ...Share
        }
        team: shares(by: team, first: 8) {
          ...Share
        }
        model: shares(by: model, first: 8) {
          ...Share
        }
        purpose: shares(by: purpose) {
          ...Share
        }
        mission: shares(by: mission, first: 8) {
          ...Share
        }
      }
    }
  `,
  [Share],
);

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const CHOICES = Object.entries(PERIODS).map(([value, { label }]) => ({ value: value as Period, label }));

const LABELS = {
  team: ({ label }) => label,
  model: ({ label }) => label,
  purpose: ({ label }) => sentenceCase(label),
  mission: ({ key, label }) => (
    <TextLink
      to="/missions/$missionId/$view"
      params={{ missionId: key, view: 'result' }}
      search={{ card: 'cost' }}
    >
      {titleOf(label)}
    </TextLink>
  ),
} satisfies Record<string, (share: FragmentOf<typeof Share>) => ReactNode>;

function Figure({ label, children }: { label: string; children: string }) {
  return (
    <Paper withBorder p="md">
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text fz={22} fw={600}>
        {children}
      </Text>
    </Paper>
  );
}

export function CostsPage() {
  const { period = 'month' } = useSearch({ from: '/costs' });
  const navigate = useNavigate();
  const [unit, setUnit] = useState<'Dollars' | 'Tokens'>('Dollars');
  const slots = slotsOf(period, new Date(useNow()));
  const live = useLive(Spending, { since: slots[0]?.start.toISOString(), by: PERIODS[period].by, timeZone });
  const format = unit === 'Dollars' ? formatUsd : formatTokens;
  const valueOf = (share?: FragmentOf<typeof Share>) =>
    !share ? 0 : unit === 'Dollars' ? share.knownUsd : share.usage.inputTokens + share.usage.outputTokens;

  return (
    <Page>
      <PageHeader
        title="Costs"
        description="What model calls have cost, at the configured prices."
        actions={
          <SegmentedControl
            size="xs"
            aria-label="Period"
            data={CHOICES}
            value={period}
            onChange={(next) =>
              void navigate({ to: '/costs', search: { period: next === 'month' ? undefined : next } })
            }
          />
        }
      />
      <Loaded live={live}>
        {({ spending: { total, times, ...shares } }) =>
          times.length === 0 ? (
            <EmptyState icon={ChartColumn} title="Nothing was spent in this period">
              Each model call shows here as soon as it ends.
            </EmptyState>
          ) : (
            <Stack>
              {total.usage.usd === null && (
                <Notice tone="amber">
                  Some calls went to a model with no known price. The dollars leave them out, and the tokens
                  count them.
                </Notice>
              )}
              <SimpleGrid cols={{ base: 2, sm: 4 }}>
                <Figure label={total.usage.usd === null ? 'Spent, at least' : 'Spent'}>
                  {formatUsd(total.knownUsd)}
                </Figure>
                <Figure label="Model calls">{total.usage.modelCalls.toLocaleString('en')}</Figure>
                <Figure label={`Input tokens, ${formatTokens(total.usage.cacheReadTokens)} cached`}>
                  {formatTokens(total.usage.inputTokens)}
                </Figure>
                <Figure label="Output tokens">{formatTokens(total.usage.outputTokens)}</Figure>
              </SimpleGrid>
              <Paper withBorder p="md">
                <Group justify="space-between" mb="xs">
                  <Title order={2} size="h3">
                    By {PERIODS[period].by}
                  </Title>
                  <SegmentedControl
                    size="xs"
                    aria-label="Unit"
                    data={['Dollars', 'Tokens'] as const}
                    value={unit}
                    onChange={setUnit}
                  />
                </Group>
                <ColumnChart
                  format={format}
                  data={slots.map((slot) => ({
                    ...slot,
                    value: valueOf(times.find(({ key }) => key === slot.key)),
                  }))}
                />
              </Paper>
              <SimpleGrid cols={{ base: 1, sm: 2 }}>
                {(['team', 'model', 'purpose', 'mission'] as const).map((by) => (
                  <Paper key={by} withBorder p="md">
                    <Title order={2} size="h3" mb="sm">
                      By {by}
                    </Title>
                    <BarChart
                      format={format}
                      data={shares[by].map((share) => ({
                        key: share.key,
                        label: LABELS[by](share),
                        value: valueOf(share),
                      }))}
                    />
                  </Paper>
                ))}
              </SimpleGrid>
            </Stack>
          )
        }
      </Loaded>
    </Page>
  );
}
