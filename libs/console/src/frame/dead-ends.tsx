import { Button } from '@mantine/core';
import type { ErrorComponentProps } from '@tanstack/react-router';
import { Compass, TriangleAlert } from 'lucide-react';
import { messageOf } from '../api';
import { ButtonLink, EmptyState, Page, PageHeader } from '../ui';

export function NotFound() {
  return (
    <Page>
      <PageHeader title="Not found" />
      <EmptyState
        icon={Compass}
        title="There is nothing at this address"
        action={
          <ButtonLink to="/" variant="default">
            Go to the start
          </ButtonLink>
        }
      >
        The link may be mistyped, or what it led to may have been deleted.
      </EmptyState>
    </Page>
  );
}

export function Crashed({ error }: ErrorComponentProps) {
  return (
    <Page>
      <PageHeader title="Something went wrong" />
      <EmptyState
        icon={TriangleAlert}
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        Missions go on regardless. The cause: {messageOf(error)}
      </EmptyState>
    </Page>
  );
}
