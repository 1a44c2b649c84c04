import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../../ui';
import { usePlace } from '../places';
import { useScene } from '../scene';
import { useRunSettings, type RunSettings } from './use-run-settings';

export function SettingsForm({ children }: { children: (settings: RunSettings) => ReactNode }) {
  const { mission } = useScene();
  const settings = useRunSettings();
  const [, go] = usePlace();
  async function save() {
    if (await settings.save()) go({ card: undefined });
  }
  return (
    <Stack>
      {children(settings)}
      <Notice>{settings.command.problem}</Notice>
      <Group gap="sm">
        <Button
          disabled={settings.changed.length === 0}
          loading={settings.command.pending}
          onClick={() => void save()}
        >
          Save
        </Button>
        <Text size="sm" c="dimmed">
          {mission ? 'For this run, at once.' : 'For every new run of this team.'}
        </Text>
      </Group>
    </Stack>
  );
}
