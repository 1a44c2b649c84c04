import { NativeSelect, Stack, Text } from '@mantine/core';
import { Route } from 'lucide-react';
import { useLive } from '../../api';
import { Section, Setting, Panel } from '../../editing/setting';
import { Protocols } from '../../protocols/documents';
import { Reasons, StageProgress } from '../../protocols/progress';
import { stageLine } from '../../protocols/stage-line';
import { EmptyState, TextLink } from '../../ui';
import { changeNextRun, nextRun } from '../composer/next-run';
import { useScene } from '../scene';

export function ProtocolSetting() {
  const { protocol } = nextRun.useValue();
  const protocols = useLive(Protocols, {}).data?.protocols ?? [];
  const chosen = protocols.find(({ name }) => name === protocol);
  // One that has been deleted stays in sight, since it is still what would be sent.
  const names = new Set([...protocols.map(({ name }) => name), protocol].filter(Boolean));
  return (
    <Setting
      label="Protocol"
      meaning={
        <>
          {chosen ? `${chosen.suits} ${stageLine(chosen)}.` : 'The way of working, for the next run.'}{' '}
          <TextLink to="/protocols" underline="always">
            See them all
          </TextLink>
        </>
      }
    >
      {(id) => (
        <NativeSelect
          id={id}
          data={[{ value: '', label: 'Leave it to the lead' }, ...names]}
          value={protocol}
          onChange={(event) => changeNextRun({ protocol: event.currentTarget.value })}
        />
      )}
    </Setting>
  );
}

export function Protocol() {
  const { mission } = useScene();
  if (!mission)
    return (
      <Panel>
        <ProtocolSetting />
      </Panel>
    );
  const { protocol } = mission;
  if (!protocol)
    return (
      <EmptyState icon={Route} title="No protocol">
        It shows here once a plan is accepted. A direct answer needs none.
      </EmptyState>
    );
  return (
    <Stack gap={28}>
      <Section title={protocol.name}>
        {protocol.why ? <Reasons protocol={protocol} /> : <Text c="dimmed">The lead gave no reasons.</Text>}
      </Section>
      {protocol.stages.length > 0 && (
        <Section title="Stages">
          <StageProgress protocol={protocol} ended={mission.endedAt !== null} />
        </Section>
      )}
    </Stack>
  );
}
