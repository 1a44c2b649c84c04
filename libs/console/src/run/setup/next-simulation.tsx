import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Repeated } from '../../editing/repeated';
import { Section } from '../../editing/setting';
import { BLANK_POPULATION } from '../../simulation/population-draft';
import { PopulationFields } from '../../simulation/population-fields';
import { BLANK_EVENT, BLANK_WORLD } from '../../simulation/world-draft';
import { EventFields, WorldFields } from '../../simulation/world-fields';
import { changeNextRun, nextRun } from '../composer/next-run';

interface Props {
  noun: string;
  description: string;
  onToggle: () => void;
  /** Its fields, where the next run has one. */
  children: ReactNode;
}

function Optional({ noun, description, onToggle, children }: Props) {
  return (
    <Section
      title={`Simulated ${noun}`}
      description={description}
      actions={
        <Button size="xs" variant="default" onClick={onToggle}>
          {children ? 'Remove' : 'Add'} {noun}
        </Button>
      }
    >
      {children}
    </Section>
  );
}

export function NextPopulation() {
  const { population } = nextRun.useValue();
  return (
    <Optional
      noun="population"
      description="Made-up people whom the next run can survey and interview. They are no evidence about real people."
      onToggle={() => changeNextRun({ population: population ? null : BLANK_POPULATION })}
    >
      {population && (
        <PopulationFields value={population} onChange={(value) => changeNextRun({ population: value })} />
      )}
    </Optional>
  );
}

export function NextWorld() {
  const { environment } = nextRun.useValue();
  return (
    <Optional
      noun="environment"
      description="A state that the next run reads and acts on, and events that happen to it."
      onToggle={() => changeNextRun({ environment: environment ? null : BLANK_WORLD })}
    >
      {environment && (
        <Stack gap="sm">
          <WorldFields
            value={environment}
            set={(changes) => changeNextRun({ environment: { ...environment, ...changes } })}
          />
          <Repeated
            boxed
            noun="event"
            items={environment.events}
            blank={BLANK_EVENT}
            most={100}
            onChange={(events) => changeNextRun({ environment: { ...environment, events } })}
          >
            {(event, set) => <EventFields now="At the start" value={event} set={set} />}
          </Repeated>
        </Stack>
      )}
    </Optional>
  );
}
