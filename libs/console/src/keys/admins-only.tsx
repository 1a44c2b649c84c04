import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive } from '../api';
import { EmptyState, Loaded, Page, PageHeader } from '../ui';
import { Me } from './documents';

/** Stands in for a page whose every request the gateway would refuse. */
export function AdminsOnly({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Loaded live={useLive(Me, {}, { once: true })}>
      {({ me: { id, role, teams } }) =>
        role === 'admin' && teams === null ? (
          children
        ) : (
          <Page width="narrow">
            <PageHeader title={title} />
            <EmptyState icon={KeyRound} title="This page is for an admin of all teams">
              You are {id}: {role} of {teams ? teams.join(', ') || 'no team' : 'all teams'}.
            </EmptyState>
          </Page>
        )
      }
    </Loaded>
  );
}
