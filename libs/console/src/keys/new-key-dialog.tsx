import {
  Button,
  Checkbox,
  Group,
  MultiSelect,
  NativeSelect,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { useState } from 'react';
import { useCommand } from '../api';
import { Dialog, FormDialog } from '../editing/form-dialog';
import { Notice } from '../ui';
import { CreateApiKey, type ApiKey, type TeamName } from './documents';

export const ROLES = {
  viewer: { label: 'Viewer', meaning: 'Reads everything, and changes nothing.' },
  operator: { label: 'Operator', meaning: 'Also starts, steers and approves missions.' },
  admin: { label: 'Admin', meaning: 'Also changes teams and, with all teams, the settings and the keys.' },
};
const LIFETIMES = [
  ...['7', '30', '90', '365'].map((days) => ({ value: days, label: `In ${days} days` })),
  { value: '', label: 'Never' },
];

function Secret({ secret, onClose }: { secret: string | null; onClose: () => void }) {
  const clipboard = useClipboard();
  return (
    <Dialog title="Your new key" held withCloseButton={false} onClose={onClose}>
      <Stack gap="md">
        {secret === null ? (
          <Notice>
            The key was made, but its secret was lost on the way here. Revoke it, and make another.
          </Notice>
        ) : (
          <>
            <Text>Keep it now. It is not stored, so it cannot be shown again.</Text>
            <Textarea
              label="Secret"
              readOnly
              autosize
              value={secret}
              data-autofocus
              onFocus={(event) => event.currentTarget.select()}
            />
            <Notice>
              {clipboard.error && 'This page may not use the clipboard. Select the secret, and copy it.'}
            </Notice>
          </>
        )}
        <Group justify="flex-end" gap="xs">
          {secret !== null && (
            <Button variant="default" onClick={() => clipboard.copy(secret)}>
              {clipboard.copied ? 'Copied' : 'Copy'}
            </Button>
          )}
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

export function NewKeyDialog({ teams, onClose }: { teams: TeamName[]; onClose: () => void }) {
  const create = useCommand(CreateApiKey, { inline: true });
  const [name, setName] = useState('');
  const [role, setRole] = useState<ApiKey['role']>('viewer');
  const [chosen, setChosen] = useState<string[]>([]);
  const [days, setDays] = useState('90');
  const [agent, setAgent] = useState(false);
  // A second try must be the same request as the first.
  const [openedAt] = useState(Date.now);
  const [made, setMade] = useState<{ secret: string | null }>();

  async function submit() {
    const expiresAt = days === '' ? undefined : new Date(openedAt + Number(days) * 86_400_000).toISOString();
    const input = {
      name,
      role,
      expiresAt,
      agent: agent && role !== 'admin',
      teams: chosen.length > 0 ? chosen : undefined,
    };
    setMade((await create.run({ input }))?.createApiKey);
  }

  if (made) return <Secret secret={made.secret} onClose={onClose} />;
  return (
    <FormDialog
      title="New key"
      action="Create key"
      dirty={name !== ''}
      ready={name.trim() !== ''}
      command={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="The log records what it does under this name."
        placeholder="ci"
        data-autofocus
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <NativeSelect
        label="Role"
        description={ROLES[role].meaning}
        data={Object.entries(ROLES).map(([value, { label }]) => ({ value, label }))}
        value={role}
        onChange={(event) => setRole(event.currentTarget.value as ApiKey['role'])}
      />
      <MultiSelect
        label="Teams"
        placeholder={chosen.length === 0 ? 'All teams' : undefined}
        searchable
        data={teams.map(({ id, name: label }) => ({ value: id, label }))}
        value={chosen}
        onChange={setChosen}
      />
      <NativeSelect
        label="Expires"
        data={LIFETIMES}
        value={days}
        onChange={(event) => setDays(event.currentTarget.value)}
      />
      {role !== 'admin' && (
        <Checkbox
          label="An agent will hold it"
          description="It then cannot approve high-risk actions."
          checked={agent}
          onChange={(event) => setAgent(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  );
}
