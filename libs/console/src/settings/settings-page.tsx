import { Button, Group, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import { useCommand, useLive } from '../api';
import { Dialog } from '../editing/form-dialog';
import { Panel, Section, Setting } from '../editing/setting';
import { AdminsOnly } from '../keys/admins-only';
import { RepositoriesDialog } from '../teams';
import { Confirm, Loaded, Notice, Page, PageHeader } from '../ui';
import { ABOUT_DEMO, DemoButton } from './demo-button';
import { ModelSetup, RemoveProvider, type Provider } from './documents';
import { ModelForm } from './model-form';
import { OutsideServices } from './outside-services';
import { LogSettings } from './log-settings';
import { ChatApps } from './chat-apps';
import { Webhooks } from './webhooks';

function standingOf({ source, hasKey, baseUrl, problem }: Provider): string {
  if (source === null) return 'Not set up';
  return (
    problem ??
    `${source === 'saved' ? 'Saved here' : 'From the environment'}, ${hasKey ? 'with a key' : 'with no key'}: ${baseUrl ?? ''}`
  );
}

function Settings() {
  const live = useLive(ModelSetup, {});
  const remove = useCommand(RemoveProvider);
  const [open, setOpen] = useState<{ to: 'change' | 'remove' | 'repositories'; provider?: string }>();
  const close = () => setOpen(undefined);
  function saved() {
    close();
    notifications.show({ color: 'green', message: 'The model settings are saved.' });
  }

  return (
    <Page width="narrow">
      <PageHeader title="Settings" />
      <Loaded live={live}>
        {({ system, modelSettings: settings }) => (
          <Stack gap={32}>
            <Notice tone="amber">
              {settings.storeProblem ?? (settings.defaultModel && system.modelProblem)}
            </Notice>
            <Section
              title="Models"
              description="What you save here wins over the environment, and applies at once."
            >
              <Panel>
                <Setting label="Default model" meaning={settings.defaultModel ?? 'None yet'} layout="end">
                  <Button
                    size="xs"
                    aria-label="Choose the default model"
                    onClick={() => setOpen({ to: 'change' })}
                  >
                    Choose
                  </Button>
                </Setting>
                {settings.providers.map((provider) => (
                  <Setting
                    key={provider.name}
                    label={provider.title}
                    meaning={standingOf(provider)}
                    layout="end"
                  >
                    <Group gap={6}>
                      {provider.source === 'saved' && (
                        <Button
                          size="xs"
                          variant="subtle"
                          color="gray"
                          aria-label={`Remove ${provider.title}`}
                          onClick={() => setOpen({ to: 'remove', provider: provider.name })}
                        >
                          Remove
                        </Button>
                      )}
                      <Button
                        size="xs"
                        variant="default"
                        aria-label={`Set up ${provider.title}`}
                        onClick={() => setOpen({ to: 'change', provider: provider.name })}
                      >
                        Set up
                      </Button>
                    </Group>
                  </Setting>
                ))}
              </Panel>
            </Section>
            <OutsideServices />
            <ChatApps />
            <Webhooks />
            <Section title="Repositories" description="Folders that missions can start from.">
              <Button variant="default" onClick={() => setOpen({ to: 'repositories' })}>
                Manage repositories
              </Button>
            </Section>
            <LogSettings />
            <Section title="Demo" description={ABOUT_DEMO}>
              <DemoButton />
            </Section>
            {open?.to === 'change' && (
              <Dialog title="Set up a model" size="lg" onClose={close}>
                <ModelForm
                  settings={settings}
                  initial={open.provider}
                  first={open.provider === undefined}
                  onSaved={saved}
                />
              </Dialog>
            )}
          </Stack>
        )}
      </Loaded>
      <RepositoriesDialog opened={open?.to === 'repositories'} onClose={close} />
      <Confirm
        opened={open?.to === 'remove'}
        title="Remove this key and address?"
        action="Remove"
        pending={remove.pending}
        onClose={close}
        onConfirm={() => void remove.run({ provider: open?.provider ?? '' }).then(close)}
      >
        Missions that use this provider will wait or fail, unless the environment has a key for it.
      </Confirm>
    </Page>
  );
}

export const SettingsPage = () => (
  <AdminsOnly title="Settings">
    <Settings />
  </AdminsOnly>
);
