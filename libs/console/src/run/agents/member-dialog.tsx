import { Checkbox, Input, NativeSelect, Text } from '@mantine/core';
import { useState } from 'react';
import { AccentPicker, isWholeModel, ModelPicker, ModesControl, ReasoningControl } from '../../agents';
import { ListedAgents, SaveAgent } from '../../agents/documents';
import { useCommand, useLive } from '../../api';
import { FormDialog } from '../../editing/form-dialog';
import { pick, useDraft } from '../../editing/use-draft';
import type { Team } from '../../teams';
import { accentOf } from '../../ui';
import { JoinMission, SwapMember, UpdateMember } from '../documents';
import { useScene } from '../scene';

export function MemberDialog({
  team,
  member,
  onClose,
}: {
  team: Team;
  member: Team['members'][number];
  onClose: () => void;
}) {
  const { mission, open, lead } = useScene();
  const { id, name } = member.agent;
  const agents = useLive(ListedAgents, {}).data?.agents.nodes ?? [];
  const { rag, work, deep } = member.modes;
  const { value, changed, set } = useDraft({
    agent: id,
    accent: accentOf(member.agent),
    model: member.overrides.model,
    reasoning: member.reasoning,
    rag,
    work,
    deep,
  });
  const [inRun, setInRun] = useState(true);
  const swap = useCommand(SwapMember, { inline: true });
  const update = useCommand(UpdateMember, { inline: true });
  const colour = useCommand(SaveAgent, { inline: true });
  const join = useCommand(JoinMission, { inline: true });
  const commands = [swap, update, colour, join];
  const swapping = value.agent !== id;
  const reachesRun = open && id !== lead;
  const others = agents.filter(
    (agent) => agent.id === id || !team.members.some((one) => one.agent.id === agent.id),
  );

  async function save() {
    const settings = {
      ...pick(
        value,
        changed.filter((field) => field === 'model' || field === 'reasoning'),
      ),
      modes: pick(
        value,
        changed.filter((field) => field in member.modes),
      ),
    };
    const onlyColour = changed.every((field) => field === 'accent');
    if (
      !swapping &&
      changed.includes('accent') &&
      !(await colour.run({ agent: id, changes: { accent: value.accent } }))
    )
      return;
    if (onlyColour) {
      onClose();
      return;
    }
    const saved = await (swapping
      ? swap.run({ team: team.id, agent: id, replacement: value.agent })
      : update.run({ team: team.id, agent: id, changes: settings }));
    if (
      !saved ||
      (mission &&
        reachesRun &&
        inRun &&
        !(await join.run({ mission: mission.id, agent: value.agent, replaces: id })))
    )
      return;
    onClose();
  }

  return (
    <FormDialog
      title={`${name} in this team`}
      action="Save"
      size="lg"
      dirty={changed.length > 0}
      ready={changed.length > 0 && isWholeModel(value.model)}
      command={{
        pending: commands.some(({ pending }) => pending),
        problem: commands.find(({ problem }) => problem)?.problem,
      }}
      onSubmit={save}
      onClose={onClose}
    >
      <NativeSelect
        label="Agent"
        description="Another agent takes over its role and its links."
        data={others.map((agent) => ({ value: agent.id, label: agent.name }))}
        value={value.agent}
        onChange={(event) => set({ agent: event.currentTarget.value })}
      />
      {!swapping && (
        <>
          <ModelPicker
            value={value.model}
            inherited={{ label: "The agent's own", model: member.agent.model }}
            onChange={(model) => set({ model })}
          />
          <Input.Wrapper label="Reasoning level" labelElement="div">
            <ReasoningControl value={value.reasoning} onChange={(reasoning) => set({ reasoning })} />
          </Input.Wrapper>
          <ModesControl value={value} onChange={set} />
          <Input.Wrapper label="Accent colour, in every team" labelElement="div" labelProps={{ mb: 6 }}>
            <AccentPicker value={value.accent} onChange={(accent) => set({ accent })} />
          </Input.Wrapper>
        </>
      )}
      {reachesRun ? (
        <Checkbox
          label="Also in this run, from its next task"
          checked={inRun}
          onChange={() => setInRun(!inRun)}
        />
      ) : (
        <Text size="sm" c="dimmed">
          This applies from the next run.
        </Text>
      )}
    </FormDialog>
  );
}
