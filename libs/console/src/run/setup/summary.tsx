import { Paper, Stack, Text } from '@mantine/core';
import { Part } from '../../requests';
import type { Team } from '../../teams';
import { USUAL } from '../../teams/shared-settings';
import { formatUsd, Notice, formatCount } from '../../ui';
import { nextRun, unfinishedIn } from '../composer/next-run';
import { useRepository } from '../composer/repository-picker';

const APPROVALS = {
  always: 'Every plan waits for your approval.',
  auto: 'A plan of several tasks waits for your approval.',
  never: 'Plans start without approval.',
};

interface Props {
  team: Team;
  criteria: string[];
  qualitySignals: string[];
  files: { names: string[]; uploading: boolean };
  rules: Pick<Team['coordination'], 'guidance' | 'teamCommunication' | 'sharedInbox' | 'planApproval'>;
}

export function Summary({ team, criteria, qualitySignals, rules, files }: Props) {
  const next = nextRun.useValue();
  const { goal, protocol, population, environment } = next;
  const { chosen } = useRepository();
  const parts = {
    Mission: goal,
    Repository: chosen?.name ?? 'None',
    Knowledge: files.names.join(', '),
    'Success criteria': criteria.join('\n') || 'None of your own. The lead writes some into its plan.',
    'Quality signals': qualitySignals.join('\n'),
    People: team.members
      .map(({ agent }) => `${agent.name}${agent.id === team.lead ? ' (lead)' : ''}`)
      .join(', '),
    'Collaboration, which is saved to the team': [
      APPROVALS[rules.planApproval],
      rules.teamCommunication ? 'Members can write to one another.' : 'Members write only to the lead.',
      rules.sharedInbox ? 'All can read their mail.' : '',
    ].join(' '),
    Guidance: rules.guidance,
    Protocol: protocol || 'The lead chooses one.',
    'Simulated population':
      population &&
      `${formatCount(Number(population.size), 'persona')}: ${population.segments.map(({ name }) => name).join(', ')}`,
    'Simulated environment':
      environment &&
      `A state${environment.schema.trim() && ' with a schema'}, and ${formatCount(environment.events.length, 'event')}`,
    Budget: formatUsd(team.missionDefaults.budgetUsd ?? USUAL.budgetUsd),
  };
  return (
    <>
      <Notice tone="amber">
        {team.modelProblem ??
          (goal.trim() === '' ? 'Write the mission under Outcome first.' : unfinishedIn(next))}
      </Notice>
      <Notice tone="blue">{files.uploading && 'The run can start once its files are uploaded.'}</Notice>
      <Paper withBorder p="md">
        <Stack gap="sm">
          {Object.entries(parts).map(
            ([label, text]) =>
              text && (
                <Part key={label} label={label}>
                  <Text style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{text}</Text>
                </Part>
              ),
          )}
        </Stack>
      </Paper>
    </>
  );
}
