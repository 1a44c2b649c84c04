import { Button, Code, CopyButton, Group, Stack, Text } from '@mantine/core';
import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { graphql, useCommand, useLive, type ResultOf } from '../api';
import { Dialog } from '../editing/form-dialog';
import { Section } from '../editing/setting';
import { Confirm, Facts, IconButton, Loaded, Notice, Row, Rows } from '../ui';
import { WebhookForm, type MadeWebhook } from './webhook-form';

const AllWebhooks = graphql(`
  query AllWebhooks {
    webhooks {
      id
      kind
      name
      team
      mission
      url
      reports
    }
  }
`);

const DeleteWebhook = graphql(`
  mutation DeleteWebhook($idempotencyKey: String!, $webhook: ID!) {
    receipt: deleteWebhook(idempotencyKey: $idempotencyKey, webhook: $webhook) {
      refusal {
        message
      }
    }
  }
`);

type Webhook = ResultOf<typeof AllWebhooks>['webhooks'][number];

const addressOf = (id: string) => `${location.origin}/webhooks/${id}`;

function purposeOf({ kind, team, mission, reports }: Webhook): string {
  if (kind === 'start') return `Incoming: starts a mission of ${team ?? 'default'}`;
  if (kind === 'wake') return `Incoming: wakes ${mission ?? ''}`;
  return `Outgoing: ${reports?.join(', ') ?? ''}, of ${team ?? 'every team'}`;
}

function Copyable({ label, value }: { label: string; value: string }) {
  return (
    <div role="group" aria-label={label}>
      <Group justify="space-between" mb={4}>
        <Text size="sm" fw={500}>
          {label}
        </Text>
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button size="compact-xs" variant="default" onClick={copy}>
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </CopyButton>
      </Group>
      <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {value}
      </Code>
    </div>
  );
}

function SecretDialog({
  made: { id, secret, incoming },
  onClose,
}: {
  made: MadeWebhook;
  onClose: () => void;
}) {
  return (
    <Dialog title="The webhook is made" held onClose={onClose}>
      <Stack>
        <Notice tone="amber">Keep the secret now. It is not shown again.</Notice>
        {incoming && <Copyable label="Address" value={addressOf(id)} />}
        <Copyable label="Secret" value={secret} />
        <Text size="sm" c="dimmed">
          {incoming ? 'Sign each POST with it' : 'Check each request with it'}, as Standard Webhooks says.
        </Text>
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}

export function Webhooks() {
  const live = useLive(AllWebhooks, {});
  const remove = useCommand(DeleteWebhook);
  const [open, setOpen] = useState<{ adding?: true; made?: MadeWebhook; deleting?: Webhook }>({});
  const { adding, made, deleting } = open;
  function show(next: typeof open = {}) {
    setOpen(next);
    live.reload();
  }
  const add = (
    <Button
      size="xs"
      variant="default"
      leftSection={<Plus size={14} />}
      onClick={() => setOpen({ adding: true })}
    >
      New webhook
    </Button>
  );
  return (
    <Section
      title="Webhooks"
      description="Signed requests that start or wake a mission, or carry missions' reports."
      actions={add}
    >
      <Loaded live={live}>
        {({ webhooks }) =>
          webhooks.length === 0 ? (
            <Text size="sm" c="dimmed">
              None yet.
            </Text>
          ) : (
            <Rows label="Webhooks">
              {webhooks.map((hook) => (
                <Row
                  key={hook.id}
                  actions={
                    <IconButton
                      icon={Trash2}
                      label="Delete"
                      of={hook.name}
                      onClick={() => setOpen({ deleting: hook })}
                    />
                  }
                >
                  <Text fw={500}>{hook.name}</Text>
                  <Facts>
                    <span>{purposeOf(hook)}</span>
                    <span>{hook.url ?? addressOf(hook.id)}</span>
                    {hook.url && <span>{hook.id}</span>}
                  </Facts>
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
      {adding && <WebhookForm onMade={(one) => show({ made: one })} onClose={() => show()} />}
      {made && <SecretDialog made={made} onClose={() => show()} />}
      {deleting && (
        <Confirm
          opened
          title="Delete this webhook?"
          action="Delete"
          pending={remove.pending}
          onClose={() => show()}
          onConfirm={() => void remove.run({ webhook: deleting.id }).then(() => show())}
        >
          {deleting.name} stops at once, and what it has not delivered is dropped.
        </Confirm>
      )}
    </Section>
  );
}
