import { Stack, TextInput } from '@mantine/core';
import { ItemsInput } from '../editing/items-input';
import { Panel, Setting } from '../editing/setting';
import type { Draft } from '../editing/use-draft';
import { errorsIn, type AgentDraft } from './agent-draft';

export function VerificationSettings({ draft: { value, set } }: { draft: Draft<AgentDraft> }) {
  return (
    <Panel>
      <Setting
        label="Speciality"
        meaning="A Worker's tasks go to its team's Verifiers of the same speciality, where there are any."
      >
        {(id) => (
          <TextInput
            id={id}
            placeholder="None"
            autoCapitalize="none"
            value={value.speciality}
            error={errorsIn(value).speciality}
            onChange={(event) => set({ speciality: event.currentTarget.value })}
          />
        )}
      </Setting>
      <Setting
        label="The engine's own checks"
        meaning="@tests, @risks, @summary, @recheck, @citations or @document, each with its arguments. No model takes part in them."
        layout="below"
      >
        <Stack mt={4}>
          <ItemsInput
            label="Checks"
            description="For each of its tasks."
            noun="check"
            value={value.checks}
            onChange={(checks) => set({ checks })}
          />
          <ItemsInput
            label="Final checks"
            description="For a deliverable that it had a hand in."
            noun="final check"
            value={value.finalChecks}
            onChange={(finalChecks) => set({ finalChecks })}
          />
        </Stack>
      </Setting>
    </Panel>
  );
}
