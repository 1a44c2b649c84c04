import { NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import { Panel } from '../../editing/setting';
import { SwitchSetting } from '../../editing/switch-setting';
import { USUAL } from '../../teams/shared-settings';
import { useScene } from '../scene';
import { SettingsForm } from './settings-form';
import type { RunSettings } from './use-run-settings';

type Values = RunSettings['value'];
type Field = { [Name in keyof Values]: Values[Name] extends number | null ? Name : never }[keyof Values];

/** `unit` is how many of the stored unit make one of the shown. */
function Amount({
  settings,
  field,
  label,
  unit = 1,
}: {
  settings: RunSettings;
  field: Field;
  label: string;
  unit?: number;
}) {
  const value = settings.value[field];
  const usual = (USUAL as Partial<Record<Field, number>>)[field];
  const dollars = field === 'budgetUsd';
  return (
    <NumberInput
      label={label}
      hideControls
      thousandSeparator=","
      allowedDecimalSeparators={['.']}
      allowNegative={false}
      allowDecimal={dollars}
      placeholder={usual?.toLocaleString('en') ?? 'None'}
      defaultValue={value === null ? '' : value / unit}
      onValueChange={({ floatValue }, { event }) =>
        event && settings.set({ [field]: floatValue === undefined ? null : floatValue * unit })
      }
    />
  );
}

/** As a `datetime-local` field writes it. */
const localOf = (at: string) =>
  new Date(Date.parse(at) - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export function Scale() {
  const { mission } = useScene();
  return (
    <SettingsForm>
      {(settings) => {
        const { value, set } = settings;
        return (
          <>
            {!mission && (
              <Panel>
                <SwitchSetting
                  label="Until stopped"
                  meaning="It works in cycles, with a verified result in each. Off: it ends at its first success."
                  value={value.untilStopped}
                  onChange={(untilStopped) => set({ untilStopped })}
                />
                <SwitchSetting
                  label="Renew the budget daily"
                  meaning="The caps then count for every 24 hours."
                  value={value.renewBudgetDaily}
                  onChange={(renewBudgetDaily) => set({ renewBudgetDaily })}
                />
              </Panel>
            )}
            <SimpleGrid cols={{ base: 1, xs: 2 }}>
              <Amount settings={settings} field="budgetUsd" label="Budget in dollars" />
              <Amount settings={settings} field="budgetTokens" label="Budget in tokens" />
              <Amount
                settings={settings}
                field="runSeconds"
                unit={60}
                label={mission ? 'Minutes from now until it stops' : 'Run time in minutes'}
              />
              {mission && (
                <TextInput
                  type="datetime-local"
                  label="End date"
                  defaultValue={value.endsAt ? localOf(value.endsAt) : ''}
                  onChange={({ currentTarget: { value: typed } }) =>
                    typed && set({ endsAt: new Date(typed).toISOString() })
                  }
                />
              )}
              <Amount settings={settings} field="maxRounds" label="Most rounds" />
              <Amount settings={settings} field="maxCases" label="Most cases" />
              <Amount settings={settings} field="retries" label="Retries after a rejection" />
              <Amount settings={settings} field="idleCheckpoints" label="Checkpoints without progress" />
              <Amount
                settings={settings}
                field="roundTimeoutSeconds"
                unit={60}
                label="Round timeout in minutes"
              />
              <Amount
                settings={settings}
                field="reportEverySeconds"
                unit={60}
                label="Minutes between reports"
              />
            </SimpleGrid>
          </>
        );
      }}
    </SettingsForm>
  );
}
