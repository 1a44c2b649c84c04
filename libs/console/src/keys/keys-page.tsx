import { Button, Text } from '@mantine/core';
import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import { useCommand, useLive } from '../api';
import {
  Confirm,
  EmptyState,
  Facts,
  formatDay,
  formatMoment,
  Loaded,
  Page,
  PageHeader,
  personOf,
  Row,
  Rows,
} from '../ui';
import { AdminsOnly } from './admins-only';
import { ApiKeys, RevokeApiKey, type ApiKey, type TeamName } from './documents';
import { NewKeyDialog, ROLES } from './new-key-dialog';

function lifeOf({ status, expiresAt, revokedAt, revokedBy }: ApiKey): string {
  if (revokedAt !== null) return `Revoked by ${personOf(revokedBy ?? '')} on ${formatDay(revokedAt)}`;
  if (expiresAt === null) return 'Never expires';
  return `${status === 'expired' ? 'Expired' : 'Expires'} ${formatMoment(expiresAt)}`;
}

function KeyRow({ apiKey, teams, onRevoke }: { apiKey: ApiKey; teams: TeamName[]; onRevoke: () => void }) {
  const { name, role, agent, status, createdAt, createdBy } = apiKey;
  const nameOf = (id: string) => teams.find((team) => team.id === id)?.name ?? id;
  const revoke = status === 'active' && (
    <Button size="xs" variant="default" aria-label={`Revoke ${name}`} onClick={onRevoke}>
      Revoke
    </Button>
  );
  return (
    <Row actions={revoke}>
      <Text
        fw={500}
        c={status === 'active' ? undefined : 'dimmed'}
        td={status === 'active' ? undefined : 'line-through'}
      >
        {name}
      </Text>
      <Facts>
        <span>{ROLES[role].label}</span>
        <span>{apiKey.teams?.map(nameOf).join(', ') ?? 'All teams'}</span>
        {agent && <span>Held by an agent</span>}
        <span>
          Made by {personOf(createdBy)} on {formatDay(createdAt)}
        </span>
        <span>{lifeOf(apiKey)}</span>
      </Facts>
    </Row>
  );
}

function Keys() {
  const live = useLive(ApiKeys, {});
  const revoke = useCommand(RevokeApiKey);
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<string>();
  const add = (
    <Button leftSection={<Plus size={16} />} onClick={() => setCreating(true)}>
      New key
    </Button>
  );

  return (
    <Page width="narrow">
      <PageHeader
        title="Keys"
        description="Each person or program signs in with a key of their own."
        actions={add}
      />
      <Loaded live={live}>
        {({ apiKeys, teams }) =>
          apiKeys.length === 0 ? (
            <EmptyState icon={KeyRound} title="No keys yet">
              A key has a role, can be limited to teams, and can be revoked.
            </EmptyState>
          ) : (
            <Rows label="Keys">
              {apiKeys.map((apiKey) => (
                <KeyRow
                  key={apiKey.name}
                  apiKey={apiKey}
                  teams={teams.nodes}
                  onRevoke={() => setRevoking(apiKey.name)}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {creating && <NewKeyDialog teams={live.data?.teams.nodes ?? []} onClose={() => setCreating(false)} />}
      <Confirm
        opened={revoking !== undefined}
        title="Revoke this key?"
        action="Revoke key"
        pending={revoke.pending}
        onClose={() => setRevoking(undefined)}
        onConfirm={() => void revoke.run({ name: revoking ?? '' }).then(() => setRevoking(undefined))}
      >
        Whoever holds {revoking} is signed out at once. Their missions and schedules go on.
      </Confirm>
    </Page>
  );
}

export const KeysPage = () => (
  <AdminsOnly title="Keys">
    <Keys />
  </AdminsOnly>
);
