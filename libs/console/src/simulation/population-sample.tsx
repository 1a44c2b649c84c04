import { Stack, Text } from '@mantine/core';
import { BarChart } from '../overview/charts';
import { Facts, Fold, formatCount, Row, Rows, SomeOf } from '../ui';
import type { Persona, Population } from './documents';

export const shareOf = (count: number, all: number): string =>
  `${count.toLocaleString('en')} (${Math.round((100 * count) / (all || 1))}%)`;

export function PersonaFacts({ persona: { id, segment, traits } }: { persona: Persona }) {
  return (
    <Facts>
      <b>{id}, simulated</b>
      <span>{segment}</span>
      {traits.map(({ name, value }) => (
        <span key={name}>
          {name}: {value}
        </span>
      ))}
    </Facts>
  );
}

export function PopulationSample({
  population: { size, seed, segments, personas },
}: {
  population: Population;
}) {
  return (
    <Stack gap="sm">
      <div role="group" aria-label="Segments">
        <BarChart
          whole={size}
          format={(count) => shareOf(count, size)}
          data={segments.map(({ name, description, count }) => ({
            key: name,
            value: count,
            label: (
              <>
                {name}{' '}
                <Text span inherit c="dimmed">
                  {description}
                </Text>
              </>
            ),
          }))}
        />
      </div>
      <Fold
        summary={
          <Text span size="sm">
            {formatCount(size, 'simulated persona')}, from seed {seed}
          </Text>
        }
      >
        <SomeOf items={personas} first={10}>
          {(shown) => (
            <Rows label="Personas">
              {shown.map((persona) => (
                <Row key={persona.id}>
                  <PersonaFacts persona={persona} />
                </Row>
              ))}
            </Rows>
          )}
        </SomeOf>
      </Fold>
    </Stack>
  );
}
