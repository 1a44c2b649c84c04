import { Stack } from '@mantine/core';
import { ActionCard } from './action-card';
import type { CardProps, Waiting } from './documents';
import { PlanCard } from './plan-card';
import { QuestionCard } from './question-card';
import { BudgetCard, ParkedCard, StalledCard } from './wait-cards';

/** One open request, with the controls that settle it. */
export function RequestCard({ mission, request }: CardProps) {
  if (request.plan) return <PlanCard mission={mission} request={request} plan={request.plan} />;
  if (request.action) return <ActionCard mission={mission} request={request} action={request.action} />;
  return <QuestionCard mission={mission} request={request} />;
}

/** A card for everything that this mission needs from a person, which may be nothing. */
export function MissionRequests({ mission }: { mission: Waiting }) {
  if (mission.parked && mission.status === 'waiting') return <ParkedCard mission={mission} />;
  if (mission.requests.length > 0) {
    return (
      <Stack gap="sm">
        {mission.requests.map((request) => (
          <RequestCard key={`${mission.id} ${request.id}`} mission={mission} request={request} />
        ))}
      </Stack>
    );
  }
  if (mission.status !== 'waiting') return null;
  if (mission.waitingFor !== 'budget') return <StalledCard key={mission.id} mission={mission} />;
  const { usd, tokens } = mission.budget;
  return <BudgetCard key={`${mission.id} ${usd} ${tokens}`} mission={mission} />;
}
