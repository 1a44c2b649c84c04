import { Button, Stack, Text } from '@mantine/core';
import { UsersRound } from 'lucide-react';
import { useCommand, useLive } from '../api';
import { InlineForm } from '../editing/inline-form';
import { Section } from '../editing/setting';
import { useKeptDraft } from '../editing/use-kept-draft';
import { EmptyState, Loaded } from '../ui';
import { RunPopulation, SetPopulation } from './documents';
import { PollList } from './polls';
import { BLANK_POPULATION, definitionOf, draftOf, gapIn, type PopulationDraft } from './population-draft';
import { PopulationFields } from './population-fields';
import { PopulationSample } from './population-sample';

/** `open` says that the mission has not ended, and so can be changed. */
export function PopulationOfRun({ mission, open }: { mission: string; open: boolean }) {
  const live = useLive(RunPopulation, { id: mission });
  const save = useCommand(SetPopulation, { inline: true });
  const [draft, setDraft] = useKeptDraft<PopulationDraft>(`population ${mission}`);
  if (draft)
    return (
      <InlineForm
        label="Population"
        action="Save population"
        ready={gapIn(draft) === undefined}
        command={save}
        onSubmit={async () => {
          if (await save.run({ mission, population: definitionOf(draft) })) setDraft(undefined);
        }}
        onClose={() => setDraft(undefined)}
      >
        <Text c="dimmed">
          {live.data?.mission?.population
            ? 'Earlier surveys keep their personas.'
            : 'The tasks that start from now on can ask it. The lead cannot.'}
        </Text>
        <PopulationFields value={draft} onChange={setDraft} />
      </InlineForm>
    );
  return (
    <Loaded live={live}>
      {({ mission: found }) => {
        const population = found?.population;
        if (!population)
          return (
            <EmptyState
              icon={UsersRound}
              title="No simulated population"
              action={open && <Button onClick={() => setDraft(BLANK_POPULATION)}>Set a population</Button>}
            >
              Made-up people whom agents survey and interview. They bring up questions and objections, and are
              no evidence about real people.
            </EmptyState>
          );
        return (
          <Stack gap={28} style={{ overflowWrap: 'anywhere' }}>
            <Section
              title="Simulated population"
              description={population.description}
              actions={
                open && (
                  <Button
                    size="xs"
                    variant="default"
                    onClick={() => setDraft(draftOf(population.definition))}
                  >
                    Change
                  </Button>
                )
              }
            >
              <PopulationSample population={population} />
            </Section>
            <Section title="Surveys and interviews">
              <PollList mission={mission} ended={!open} />
            </Section>
          </Stack>
        );
      }}
    </Loaded>
  );
}
