import { Button, Group, NumberInput, SimpleGrid, Text } from '@mantine/core';
import { CirclePause, Wallet } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../api';
import { formatTokens, formatUsd, Notice, TextLink } from '../ui';
import { Card } from './card';
import { RaiseBudget, Resume, type Waiting } from './documents';
import { StopButton } from './stop-button';

export function BudgetCard({ mission }: { mission: Waiting }) {
  const { budget } = mission;
  const raise = useCommand(RaiseBudget, { inline: true });
  const [usd, setUsd] = useState<number | string>(budget.usd * 2);
  const [tokens, setTokens] = useState<number | string>(budget.tokens * 2);
  const settings = { budgetUsd: Number(usd), budgetTokens: Number(tokens) };
  const raised = settings.budgetUsd > budget.usd || settings.budgetTokens > budget.tokens;

  return (
    <Card icon={Wallet} title="Raise the budget">
      <Text>{mission.reason}</Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <NumberInput
          label="New cap in dollars"
          description={`${formatUsd(budget.spentUsd)} of ${formatUsd(budget.usd)} spent`}
          prefix="$"
          hideControls
          allowNegative={false}
          value={usd}
          onChange={setUsd}
        />
        <NumberInput
          label="New cap in tokens"
          description={`${formatTokens(budget.spentTokens)} of ${formatTokens(budget.tokens)} spent`}
          thousandSeparator=","
          hideControls
          allowNegative={false}
          allowDecimal={false}
          value={tokens}
          onChange={setTokens}
        />
      </SimpleGrid>
      <Notice>{raise.problem}</Notice>
      <Group gap="xs">
        <Button
          loading={raise.pending}
          disabled={!raised || usd === '' || tokens === ''}
          onClick={() => void raise.run({ mission: mission.id, settings })}
        >
          Raise and go on
        </Button>
        <StopButton mission={mission.id} />
      </Group>
    </Card>
  );
}

/** A wait with no request behind it: a provider's refusal, an aborted turn, or a job that keeps failing. */
export function StalledCard({ mission }: { mission: Waiting }) {
  const resume = useCommand(Resume, { inline: true });
  const title = mission.waitingFor === 'provider' ? 'The model cannot be called' : 'The mission is held up';
  return (
    <Card icon={CirclePause} title={title}>
      <Text>{mission.reason}</Text>
      <Notice>{resume.problem}</Notice>
      <Group gap="xs">
        <Button loading={resume.pending} onClick={() => void resume.run({ mission: mission.id })}>
          Try again
        </Button>
        <StopButton mission={mission.id} />
      </Group>
    </Card>
  );
}

/** It has no controls, since the mission takes no command. */
export function ParkedCard({ mission }: { mission: Waiting }) {
  return (
    <Card icon={CirclePause} title="A message of this mission is parked">
      <Text>{mission.reason}</Text>
      <TextLink to="/settings" underline="always">
        See what is parked, in the settings
      </TextLink>
    </Card>
  );
}
