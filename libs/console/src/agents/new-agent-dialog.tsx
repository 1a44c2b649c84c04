import { Text } from '@mantine/core';
import { useCommand, type FragmentOf } from '../api';
import { draftOf, inputOf, obstaclesIn } from './agent-draft';
import { ModelPicker } from './controls/model-picker';
import { CreateAgent, type AgentBrief } from './documents';
import { FormDialog } from '../editing/form-dialog';
import { useDraft } from '../editing/use-draft';
import { IdentitySettings } from './identity-settings';

interface Props {
  name: string;
  /** `agent` is null while it cannot be read back. */
  onCreated: (id: string, agent: FragmentOf<typeof AgentBrief> | null) => void;
  onClose: () => void;
}

/** Makes an agent without leaving a team's editor. */
export function NewAgentDialog({ name, onCreated, onClose }: Props) {
  const draft = useDraft({ ...draftOf(undefined), name });
  const create = useCommand(CreateAgent, { inline: true });
  const [obstacle] = obstaclesIn(draft.value);

  async function save() {
    const receipt = (await create.run({ input: inputOf(draft.value) }))?.createAgent;
    if (receipt?.id) onCreated(receipt.id, receipt.agent);
  }

  return (
    <FormDialog
      title="New agent"
      action="Create and add"
      size={700}
      dirty={draft.changed.length > 0}
      ready={!obstacle}
      command={create}
      onSubmit={save}
      onClose={onClose}
    >
      <div style={{ containerType: 'inline-size' }}>
        <IdentitySettings draft={draft} autoFocus />
      </div>
      <ModelPicker value={draft.value.model} onChange={(model) => draft.set({ model })} />
      <Text size="xs" c="dimmed">
        {obstacle
          ? `To create it, ${obstacle}.`
          : 'Its tools, permissions and modes can be set afterwards, under Agents.'}
      </Text>
    </FormDialog>
  );
}
