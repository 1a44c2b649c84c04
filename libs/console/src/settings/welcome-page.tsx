import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useLive } from '../api';
import { Section } from '../editing/setting';
import { Composer } from '../run/composer/composer';
import { Outbox } from '../run/composer/outbox-list';
import { Loaded, Notice, Page, PageHeader } from '../ui';
import { ABOUT_DEMO, DemoButton } from './demo-button';
import { ModelSetup } from './documents';
import { ModelForm } from './model-form';

export function WelcomePage() {
  const live = useLive(ModelSetup, {});
  const [changing, setChanging] = useState(false);
  const [tested, setTested] = useState(false);
  const [team, setTeam] = useState('default');
  function saved() {
    setChanging(false);
    setTested(true);
    live.reload();
  }

  return (
    <Page width="narrow">
      <PageHeader
        title="Welcome to Musterlog"
        description="Give a team one mission. It comes back with a result, and the proof that it was checked."
      />
      <Loaded live={live}>
        {({ system, modelSettings }) => {
          const ready = system.modelProblem === null && !changing;
          return (
            <Stack gap={32}>
              <Section title="1. Choose a model" description="One small call tests it before it is saved.">
                {ready ? (
                  <Group gap="xs">
                    <Notice tone="green">
                      {modelSettings.defaultModel} {tested ? 'is saved.' : 'is set.'}
                    </Notice>
                    <Button variant="subtle" color="gray" onClick={() => setChanging(true)}>
                      Test or change
                    </Button>
                  </Group>
                ) : (
                  <Paper withBorder p="md">
                    <ModelForm first settings={modelSettings} onSaved={saved} />
                  </Paper>
                )}
              </Section>
              <Section title="2. Give a first mission" description="Its budget is $5 unless you change it.">
                {ready ? (
                  <Stack gap="xs">
                    <Outbox scope={team} />
                    <Composer team={team} onTeam={setTeam} />
                  </Stack>
                ) : (
                  <Text c="dimmed">This opens once there is a model.</Text>
                )}
              </Section>
              <Section title="Or watch one first" description={ABOUT_DEMO}>
                <DemoButton />
              </Section>
            </Stack>
          );
        }}
      </Loaded>
    </Page>
  );
}
