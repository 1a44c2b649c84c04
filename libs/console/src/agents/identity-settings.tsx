import { Textarea, TextInput } from '@mantine/core';
import { accentOf } from '../ui';
import { errorsIn, type AgentDraft } from './agent-draft';
import { AccentPicker } from './controls/accent-picker';
import { FacePicker } from './controls/face-picker';
import { Panel, Setting } from '../editing/setting';
import type { Draft } from '../editing/use-draft';

export function IdentitySettings({
  draft: { value, set },
  autoFocus,
}: {
  draft: Draft<AgentDraft>;
  autoFocus: boolean;
}) {
  const errors = errorsIn(value);
  return (
    <Panel>
      <Setting label="Name" meaning="Required.">
        {(id) => (
          <TextInput
            id={id}
            required
            autoFocus={autoFocus}
            data-autofocus={autoFocus || undefined}
            autoComplete="off"
            placeholder="Ada"
            value={value.name}
            error={errors.name}
            onChange={(event) => set({ name: event.currentTarget.value })}
          />
        )}
      </Setting>
      <Setting label="Position" meaning="Helps the lead to give it the right tasks.">
        {(id) => (
          <TextInput
            id={id}
            autoComplete="off"
            placeholder="Backend engineer"
            value={value.position}
            error={errors.position}
            onChange={(event) => set({ position: event.currentTarget.value })}
          />
        )}
      </Setting>
      <Setting label="Face" meaning="An emoji, or initials.">
        <FacePicker
          label="Change the face"
          plain={{ name: value.name, accent: value.accent }}
          value={value.face}
          onChange={(face) => set({ face })}
        />
      </Setting>
      <Setting label="Accent colour" meaning="The same wherever it appears.">
        <AccentPicker value={accentOf(value)} onChange={(accent) => set({ accent })} />
      </Setting>
      <Setting
        label="Who they are and what they know"
        meaning="Told to the agent at the start of all its work, in every team."
        layout="below"
      >
        {(id) => (
          <Textarea
            id={id}
            autosize
            minRows={4}
            placeholder="You know our billing service well. You write the failing test first, and say so when you are unsure."
            value={value.instructions}
            error={errors.instructions}
            onChange={(event) => set({ instructions: event.currentTarget.value })}
          />
        )}
      </Setting>
    </Panel>
  );
}
