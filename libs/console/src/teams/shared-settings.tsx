import { Textarea } from '@mantine/core';
import { PresetNumber } from '../editing/preset-number';
import { excessOf, Setting } from '../editing/setting';

// Settings that both the team's editor and its page offer.

export const USUAL = {
  budgetUsd: 5,
  budgetTokens: 5_000_000,
  membersAtOnce: 8,
  stepTimeoutSeconds: 900,
  retries: 2,
  maxRounds: 10,
  maxCases: 100,
  idleCheckpoints: 2,
};

interface Pace {
  membersAtOnce: number | null;
  stepTimeoutSeconds: number | null;
  commandTimeoutSeconds: number | null;
}

export function PaceSettings({ value, set }: { value: Pace; set: (changes: Partial<Pace>) => void }) {
  return (
    <>
      <Setting label="Members at once" meaning="Tasks that are worked on or verified at one time.">
        {(id) => (
          <PresetNumber
            id={id}
            presets={[
              ['1', 1],
              ['4', 4],
              ['8', 8],
              ['16', 16],
              ['32', 32],
            ]}
            max={200}
            usual={USUAL.membersAtOnce}
            value={value.membersAtOnce}
            onChange={(membersAtOnce) => set({ membersAtOnce })}
          />
        )}
      </Setting>
      <Setting label="Member time limit" meaning="For one model call, tool call or check.">
        {(id) => (
          <PresetNumber
            id={id}
            presets={[
              ['5 min', 300],
              ['15 min', 900],
              ['1 hour', 3600],
            ]}
            suffix=" s"
            max={86_400}
            usual={USUAL.stepTimeoutSeconds}
            value={value.stepTimeoutSeconds}
            onChange={(stepTimeoutSeconds) => set({ stepTimeoutSeconds })}
          />
        )}
      </Setting>
      <Setting
        label="Command time limit"
        meaning="For one command or check, such as a long test suite. It wins over the member time limit."
      >
        {(id) => (
          <PresetNumber
            id={id}
            presets={[
              ['5 min', 300],
              ['30 min', 1800],
              ['2 hours', 7200],
            ]}
            suffix=" s"
            max={86_400}
            value={value.commandTimeoutSeconds}
            onChange={(commandTimeoutSeconds) => set({ commandTimeoutSeconds })}
          />
        )}
      </Setting>
    </>
  );
}

export function GuidanceSetting({
  value,
  onChange,
}: {
  value: string;
  onChange: (guidance: string) => void;
}) {
  return (
    <Setting
      label="Coordinator guidance"
      meaning="How the lead should split and hand out the work."
      layout="below"
    >
      {(id) => (
        <Textarea
          id={id}
          autosize
          minRows={3}
          maxRows={14}
          value={value}
          error={excessOf(value, 20_000)}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Setting>
  );
}
