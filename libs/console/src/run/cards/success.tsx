import { Group, Stack, Text } from '@mantine/core';
import { ItemsInput } from '../../editing/items-input';
import { Part } from '../../requests';
import { StatusBadge } from '../../ui';
import { useScene } from '../scene';
import { SettingsForm } from './settings-form';

interface Standards {
  criteria: string[];
  qualitySignals: string[];
}

export function StandardsInput({
  value,
  set,
}: {
  value: Standards;
  set: (changes: Partial<Standards>) => void;
}) {
  return (
    <>
      <ItemsInput
        label="Success criteria"
        noun="criterion"
        description="A Verifier must find each of these met, with evidence."
        value={value.criteria}
        onChange={(criteria) => set({ criteria })}
      />
      <ItemsInput
        label="Quality signals"
        noun="signal"
        description="Preferences that the team is told, and that block nothing."
        value={value.qualitySignals}
        onChange={(qualitySignals) => set({ qualitySignals })}
      />
    </>
  );
}

export function Success() {
  const criteria = useScene().mission?.criteria ?? [];
  return (
    <SettingsForm>
      {(settings) => (
        <>
          {criteria.length > 0 && (
            <Part label="The deliverable is judged by">
              <Stack gap={6}>
                {criteria.map(({ text, source, met }) => (
                  <Group key={text} wrap="nowrap" align="flex-start" justify="space-between">
                    <Text style={{ overflowWrap: 'anywhere' }}>
                      {text}{' '}
                      {source === 'plan' && (
                        <Text span size="xs" c="dimmed">
                          from the plan
                        </Text>
                      )}
                    </Text>
                    <StatusBadge status={met ? 'passed' : 'pending'} label={met ? 'Met' : 'Not yet'} />
                  </Group>
                ))}
              </Stack>
            </Part>
          )}
          <StandardsInput {...settings} />
        </>
      )}
    </SettingsForm>
  );
}
