import { Button, Stack, Text } from '@mantine/core';
import { Globe } from 'lucide-react';
import { useLive } from '../api';
import { Section } from '../editing/setting';
import { useKeptDraft } from '../editing/use-kept-draft';
import { EmptyState, Fold, Loaded, Output, type Look } from '../ui';
import { RunWorld } from './documents';
import { BLANK_EVENT, BLANK_WORLD, textsOf, type EventDraft } from './world-draft';
import { WaitingEvents, WorldHistory } from './world-events';
import { EventForm, WorldForm, type WorldEdit } from './world-forms';

interface Props {
  mission: string;
  /** It has not ended, and so can be changed. */
  open: boolean;
  lookOf: (agent: string) => Look;
}

export function WorldOfRun({ mission, open, lookOf }: Props) {
  const live = useLive(RunWorld, { id: mission });
  const [edit, setEdit] = useKeptDraft<WorldEdit>(`environment ${mission}`);
  const [event, setEvent] = useKeptDraft<EventDraft>(`event ${mission}`);
  return (
    <Loaded live={live}>
      {({ mission: found }) => {
        const world = found?.environment;
        if (edit) return <WorldForm mission={mission} world={world} draft={edit} onChange={setEdit} />;
        if (!world)
          return (
            <EmptyState
              icon={Globe}
              title="No simulated environment"
              action={
                open && (
                  <Button onClick={() => setEdit({ value: BLANK_WORLD, basedOn: 0 })}>
                    Set an environment
                  </Button>
                )
              }
            >
              A state that agents read and act on, such as a shop's stock. You can edit it, and make things
              happen.
            </EmptyState>
          );
        const texts = textsOf(world);
        return (
          <Stack gap={28} style={{ overflowWrap: 'anywhere' }}>
            <Section
              title="Simulated state"
              description={`Revision ${world.revision}`}
              actions={
                open && (
                  <Button
                    size="xs"
                    variant="default"
                    onClick={() => setEdit({ value: texts, from: texts, basedOn: world.revision })}
                  >
                    Edit
                  </Button>
                )
              }
            >
              <Output>{texts.state}</Output>
              {texts.description && (
                <Fold
                  summary={
                    <Text span size="sm">
                      Rules
                    </Text>
                  }
                >
                  <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
                    {texts.description}
                  </Text>
                </Fold>
              )}
              {texts.schema && (
                <Fold
                  summary={
                    <Text span size="sm">
                      Schema
                    </Text>
                  }
                >
                  <Output>{texts.schema}</Output>
                </Fold>
              )}
            </Section>
            <Section
              title="Events"
              description="An event wakes a sleeping mission. Agents do not see those that are still to come."
              actions={
                open &&
                !event && (
                  <Button size="xs" variant="default" onClick={() => setEvent(BLANK_EVENT)}>
                    Inject an event
                  </Button>
                )
              }
            >
              <Stack>
                {event && <EventForm mission={mission} draft={event} onChange={setEvent} />}
                <WaitingEvents mission={mission} open={open} events={world.scheduled} />
              </Stack>
            </Section>
            <Section title="History">
              <WorldHistory mission={mission} lookOf={lookOf} />
            </Section>
          </Stack>
        );
      }}
    </Loaded>
  );
}
