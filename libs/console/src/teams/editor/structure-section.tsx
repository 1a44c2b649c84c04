import { Stack, Text } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Users } from 'lucide-react';
import { lazy, Suspense, useRef, useState } from 'react';
import { ListedAgents } from '../../agents/documents';
import { graphql, useCommand, useLive } from '../../api';
import { Section } from '../../editing/setting';
import type { Draft } from '../../editing/use-draft';
import { EmptyState, formatClock, LoadingState, Notice } from '../../ui';
import { AgentFinder } from '../agent-finder';
import type { Team } from '../documents';
import { MemberCard } from './member-card';
import { changeMember, mayReportTo, withMember, type Places, type TeamDraft } from './team-draft';

const TeamMap = lazy(() => import('./team-map'));

const PlaceMembers = graphql(`
  mutation PlaceMembers($team: ID!, $places: [MemberPlaceInput!]!, $idempotencyKey: String!) {
    placeMembers(team: $team, places: $places, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

interface Props {
  draft: Draft<TeamDraft>;
  stored: Team | undefined;
  /** Where members have been dragged to. Those that are not stored yet take theirs along when they are. */
  places: Places;
  onPlaces: (places: Places) => void;
}

export function StructureSection({ draft, stored, places, onPlaces }: Props) {
  const { value, set } = draft;
  const agents = useLive(ListedAgents, {}).data?.agents.nodes;
  const place = useCommand(PlaceMembers, { inline: true });
  const [savedAt, setSavedAt] = useState<number>();
  const unsaved = useRef<Places>({});
  const agentOf = (id: string) =>
    agents?.find((agent) => agent.id === id) ?? { name: id, modelProblem: null };
  const storedOf = (id: string) => stored?.members.find(({ agent }) => agent.id === id);

  const savePlaces = useDebouncedCallback(
    async () => {
      const moved = Object.entries(unsaved.current).flatMap(([agent, at]) =>
        at && storedOf(agent) ? { agent, ...at } : [],
      );
      if (stored && moved.length > 0 && (await place.run({ team: stored.id, places: moved })))
        setSavedAt(Date.now());
    },
    { delay: 400, flushOnUnmount: true },
  );
  function move(moved: Places) {
    unsaved.current = { ...places, ...moved };
    onPlaces(unsaved.current);
    savePlaces();
  }
  const saving = place.pending
    ? 'Saving the map…'
    : savedAt
      ? `Map saved at ${formatClock(savedAt)}`
      : stored
        ? 'The map saves by itself'
        : 'The map is saved with the team';

  return (
    <>
      <Section
        title="Members"
        description="Blocked work goes to whom a member reports to, and whom it trusts most is asked first. A team with no Worker or no Verifier gets a plain one."
      >
        <Stack gap="sm">
          <AgentFinder
            taken={value.members.map(({ agent }) => agent)}
            onChoose={(agent) => set(withMember(value, agent))}
          />
          {value.members.length === 0 && (
            <EmptyState icon={Users} title="No members yet">
              The first agent that you add becomes the lead.
            </EmptyState>
          )}
          {value.members.map((member) => (
            <MemberCard
              key={member.agent}
              member={member}
              draft={draft}
              agentOf={agentOf}
              problem={(storedOf(member.agent) ?? agentOf(member.agent)).modelProblem}
            />
          ))}
        </Stack>
      </Section>
      {value.members.length > 0 && (
        <Section
          title="Map"
          description="Drag members to arrange them, and from one's lower edge to another to make that one report to it."
          actions={
            <Text role="status" size="xs" c="dimmed">
              {saving}
            </Text>
          }
        >
          <Notice>{place.problem}</Notice>
          <Suspense fallback={<LoadingState />}>
            <TeamMap
              members={value.members.map((member) => ({
                ...member,
                look: agentOf(member.agent),
                place:
                  (Object.hasOwn(places, member.agent) ? places[member.agent] : undefined) ??
                  storedOf(member.agent)?.place,
              }))}
              lead={value.lead}
              onMove={move}
              onLink={(agent, reportsTo) =>
                mayReportTo(value.members, agent, reportsTo) && set(changeMember(value, agent, { reportsTo }))
              }
            />
          </Suspense>
        </Section>
      )}
    </>
  );
}
