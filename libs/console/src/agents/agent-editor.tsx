import { Group, Stack, Switch, Text, TextInput } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { useCommand } from '../api';
import { AgentFace, ButtonLink, Notice, TextLink } from '../ui';
import { draftOf, errorsIn, inputOf, obstaclesIn, type Agent } from './agent-draft';
import { AgentMenu } from './agent-menu';
import { ModelPicker } from './controls/model-picker';
import { MODES } from './controls/modes-control';
import { ReasoningControl } from './controls/reasoning-control';
import { CreateAgent, SaveAgent } from './documents';
import { Editor, SaveBar } from '../editing/editor';
import { LeaveGuard } from '../editing/leave-guard';
import { Panel, Section, Setting } from '../editing/setting';
import { pick, useDraft, useNewest } from '../editing/use-draft';
import { EquipmentSettings } from './equipment-settings';
import { IdentitySettings } from './identity-settings';
import { ToolSettings } from './tool-settings';
import { VerificationSettings } from './verification-settings';

/** `live` is left out for a new agent, and is null once the agent has been deleted. */
export function AgentEditor({ live }: { live?: Agent | null }) {
  const { entry: agent, gone, accept } = useNewest(live);
  const stored = gone ? undefined : agent;
  const draft = useDraft(draftOf(agent));
  const { value, changed, set } = draft;
  const create = useCommand(CreateAgent, { inline: true });
  const update = useCommand(SaveAgent, { inline: true });
  const navigate = useNavigate();
  const dirty = changed.length > 0;

  async function save() {
    if (stored) {
      const saved = (await update.run({ agent: stored.id, changes: inputOf(pick(value, changed)) }))
        ?.updateAgent.agent;
      if (!saved) return;
      accept(saved);
      draft.settle(draftOf(saved));
    } else {
      const agentId = (await create.run({ input: inputOf(value) }))?.createAgent.id;
      if (agentId)
        await navigate({ to: '/agents/$agentId', params: { agentId }, replace: true, ignoreBlocker: true });
    }
  }

  return (
    <Editor
      list="agents"
      title={value.name.trim() || (agent?.name ?? 'New agent')}
      emblem={(agent ?? value.name.trim()) && <AgentFace agent={value} size={24} decorative />}
      actions={
        stored && (
          <AgentMenu
            agent={stored}
            dirty={dirty}
            onDeleted={() => void navigate({ to: '/agents', ignoreBlocker: true })}
          />
        )
      }
      bar={
        <SaveBar
          create={stored ? undefined : 'Create agent'}
          dirty={dirty}
          obstacles={obstaclesIn(value).map((text) => ({ text }))}
          contested={draft.contested}
          command={stored ? update : create}
          onSave={save}
          onDiscard={draft.discard}
        />
      }
    >
      <LeaveGuard dirty={dirty} home={agent ? `/agents/${agent.id}` : '/new-agent'} />
      <Stack gap={36} maw={760} mx="auto">
        {gone && (
          <Notice tone="amber">
            This agent has been deleted. You can create it again from what is here.
          </Notice>
        )}
        {stored?.modelProblem && value.model === stored.model && (
          <Notice tone="amber">
            <b>No usable model.</b> {stored.modelProblem}{' '}
            <TextLink to="/settings" underline="always">
              Open settings
            </TextLink>
          </Notice>
        )}
        <Section title="Identity">
          <IdentitySettings draft={draft} autoFocus={!agent} />
        </Section>
        <Section
          title="Model"
          description="A team can set its own model, reasoning and modes for this agent."
        >
          <Panel>
            <Setting
              label="Provider and model"
              meaning="Default follows the model that is chosen in the settings."
              layout="below"
            >
              <ModelPicker value={value.model} onChange={(model) => set({ model })} />
            </Setting>
            <Setting
              label="Reasoning level"
              meaning="More is slower and costs more. Default leaves it to the provider."
            >
              <ReasoningControl value={value.reasoning} onChange={(reasoning) => set({ reasoning })} />
            </Setting>
          </Panel>
        </Section>
        <Section title="Modes">
          <Panel>
            {MODES.map(({ mode, label, meaning }) => (
              <Setting key={mode} label={label} meaning={meaning} layout="end">
                {(id) => (
                  <Switch id={id} checked={value[mode]} onChange={() => set({ [mode]: !value[mode] })} />
                )}
              </Setting>
            ))}
          </Panel>
        </Section>
        <Section title="Skills and toolkits">
          <EquipmentSettings draft={draft} />
        </Section>
        <Section title="Tools and permissions">
          <ToolSettings draft={draft} />
        </Section>
        <Section title="How its work is verified">
          <VerificationSettings draft={draft} />
        </Section>
        <Section title="Where it works">
          <Panel>
            <Setting
              label="Pool"
              meaning="Its tasks wait for a worker process that lists this pool in MUSTERLOG_POOLS."
            >
              {(id) => (
                <TextInput
                  id={id}
                  placeholder="default"
                  autoCapitalize="none"
                  value={value.pool}
                  error={errorsIn(value).pool}
                  onChange={(event) => set({ pool: event.currentTarget.value })}
                />
              )}
            </Setting>
            {stored && (
              <Setting label="Teams" meaning="Changes apply to their next missions.">
                <Group gap={6}>
                  {stored.teams.length === 0 && <Text c="dimmed">In no team yet</Text>}
                  {stored.teams.map(({ id, name }) => (
                    <ButtonLink
                      key={id}
                      size="xs"
                      variant="default"
                      maw="100%"
                      to="/teams/$teamId/edit/$section"
                      params={{ teamId: id, section: 'structure' }}
                    >
                      {name}
                    </ButtonLink>
                  ))}
                </Group>
              </Setting>
            )}
          </Panel>
        </Section>
      </Stack>
    </Editor>
  );
}
