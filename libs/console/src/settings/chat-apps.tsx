import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Trash2 } from 'lucide-react';
import { useState, type SubmitEvent } from 'react';
import { graphql, useCommand, useLive } from '../api';
import { Panel, Section, Setting } from '../editing/setting';
import {
  channelName,
  Confirm,
  Facts,
  formatDay,
  IconButton,
  Loaded,
  Notice,
  personOf,
  Row,
  Rows,
  StatusBadge,
} from '../ui';

const ChatSetup = graphql(`
  query ChatSetup {
    chatAccess {
      channels
      users {
        id
        name
        pairedAt
        pairedBy
      }
      waiting {
        user
        name
      }
    }
  }
`);

const PairChatUser = graphql(`
  mutation PairChatUser($idempotencyKey: String!, $code: String!) {
    receipt: pairChatUser(idempotencyKey: $idempotencyKey, code: $code) {
      id
      refusal {
        message
      }
    }
  }
`);

const UnpairChatUser = graphql(`
  mutation UnpairChatUser($idempotencyKey: String!, $user: ID!) {
    receipt: unpairChatUser(idempotencyKey: $idempotencyKey, user: $user) {
      refusal {
        message
      }
    }
  }
`);

const NEEDS = {
  telegram: 'Set TELEGRAM_BOT_TOKEN.',
  slack: 'Set SLACK_BOT_TOKEN, and SLACK_APP_TOKEN or SLACK_SIGNING_SECRET.',
  feishu: 'Set FEISHU_APP_ID and FEISHU_APP_SECRET.',
};

function PairingForm({
  waiting,
  onPaired,
}: {
  waiting: { user: string; name: string }[];
  onPaired: () => void;
}) {
  const pair = useCommand(PairChatUser, { inline: true });
  const [code, setCode] = useState('');
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const paired = await pair.run({ code });
    if (!paired) return;
    setCode('');
    onPaired();
    notifications.show({ color: 'green', message: `${paired.receipt.id ?? ''} is let in.` });
  }
  const meaning =
    waiting.length > 0
      ? `Waiting with a code: ${waiting.map(({ user, name }) => `${user} (${name})`).join(', ')}`
      : 'The bot gives a stranger a code. Enter it only if you know who sent it to you.';
  return (
    <Setting label="Pairing code" meaning={meaning}>
      {(id) => (
        <form onSubmit={(event) => void submit(event)}>
          <Stack gap="xs">
            <Group gap="xs" wrap="nowrap">
              <TextInput
                id={id}
                flex={1}
                autoComplete="off"
                spellCheck={false}
                value={code}
                onChange={(event) => setCode(event.currentTarget.value)}
              />
              <Button type="submit" disabled={code.trim() === ''} loading={pair.pending}>
                Let in
              </Button>
            </Group>
            <Notice>{pair.problem}</Notice>
          </Stack>
        </form>
      )}
    </Setting>
  );
}

export function ChatApps() {
  const live = useLive(ChatSetup, {});
  const unpair = useCommand(UnpairChatUser);
  const [leaving, setLeaving] = useState<string>();
  async function remove(user: string) {
    await unpair.run({ user });
    setLeaving(undefined);
    live.reload();
  }
  return (
    <Section
      title="Chat apps"
      description="Each is set up in the environment. Those whom you let in can start missions and approve."
    >
      <Loaded live={live}>
        {({ chatAccess: { channels, users, waiting } }) => (
          <Stack gap="sm">
            <Panel>
              {Object.entries(NEEDS).map(([channel, needs]) => (
                <Setting
                  key={channel}
                  label={channelName(channel)}
                  meaning={!channels.includes(channel) && needs}
                  layout="end"
                >
                  {channels.includes(channel) ? (
                    <StatusBadge status="active" label="Set up" />
                  ) : (
                    <StatusBadge status="offline" label="Not set up" />
                  )}
                </Setting>
              ))}
              {channels.length > 0 && <PairingForm waiting={waiting} onPaired={live.reload} />}
            </Panel>
            {users.length > 0 && (
              <Rows label="Allowed users">
                {users.map(({ id, name, pairedAt, pairedBy }) => (
                  <Row
                    key={`${id} ${pairedAt ?? ''}`}
                    actions={
                      pairedAt && (
                        <IconButton icon={Trash2} label="Remove" of={id} onClick={() => setLeaving(id)} />
                      )
                    }
                  >
                    <Text fw={500}>{name ?? id}</Text>
                    <Facts>
                      {name !== null && <span>{id}</span>}
                      <span>
                        {pairedAt
                          ? `Let in by ${personOf(pairedBy ?? '')}, ${formatDay(pairedAt)}`
                          : 'Allowed by a setting'}
                      </span>
                    </Facts>
                  </Row>
                ))}
              </Rows>
            )}
          </Stack>
        )}
      </Loaded>
      {leaving && (
        <Confirm
          opened
          title="Remove this user?"
          action="Remove"
          pending={unpair.pending}
          onClose={() => setLeaving(undefined)}
          onConfirm={() => void remove(leaving)}
        >
          {leaving} will need a new code. The missions that they started go on.
        </Confirm>
      )}
    </Section>
  );
}
