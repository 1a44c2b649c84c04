import { SegmentedControl } from '@mantine/core';
import { Panel, Section, Setting } from '../../editing/setting';
import { SwitchSetting } from '../../editing/switch-setting';
import type { Draft } from '../../editing/use-draft';
import { GuidanceSetting, PaceSettings } from '../shared-settings';
import type { TeamDraft } from './team-draft';

const SAFETIES = [
  { value: 'standard', label: 'Standard' },
  { value: 'strict', label: 'Strict' },
] as const;
const SIZES = [
  { value: 'fast', label: 'Fast 300k' },
  { value: 'balanced', label: 'Balanced 500k' },
  { value: 'deep', label: 'Deep 1M' },
] as const;

export function CoordinationSection({ draft: { value, set } }: { draft: Draft<TeamDraft> }) {
  return (
    <Section title="Coordination">
      <Panel>
        <SwitchSetting
          label="Team runtime"
          meaning="Off: the lead works alone with a Worker's tools, and its result is labelled unverified."
          value={value.runtime}
          onChange={(runtime) => set({ runtime })}
        />
        <GuidanceSetting value={value.guidance} onChange={(guidance) => set({ guidance })} />
        <Setting
          label="Safety"
          meaning="Strict forbids broadcasts, and asks you before a command that can reach outside."
        >
          <SegmentedControl
            aria-label="Safety"
            size="xs"
            fullWidth
            data={[...SAFETIES]}
            value={value.safety}
            onChange={(safety) => set({ safety })}
          />
        </Setting>
        <Setting
          label="Shared memory size"
          meaning="The tokens that a conversation may hold before it is summarised, if its model has the room."
        >
          <SegmentedControl
            aria-label="Shared memory size"
            size="xs"
            fullWidth
            data={[...SIZES]}
            value={value.context}
            onChange={(context) => set({ context })}
          />
        </Setting>
        <SwitchSetting
          label="Members start conversations"
          meaning="Off: members may only reply to one another."
          value={value.membersStartConversations}
          onChange={(membersStartConversations) => set({ membersStartConversations })}
        />
      </Panel>
    </Section>
  );
}

export function LimitsSection({ draft }: { draft: Draft<TeamDraft> }) {
  return (
    <Section
      title="Limits"
      description="The budget, rounds and run time are on the team's page, under Duration & Scale."
    >
      <Panel>
        <PaceSettings {...draft} />
      </Panel>
    </Section>
  );
}
