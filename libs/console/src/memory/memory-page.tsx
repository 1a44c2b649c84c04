import { Box } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { graphql, useLive } from '../api';
import { Page, PageHeader } from '../ui';
import classes from '../ui/tabs.module.css';

const OpenProposals = graphql(`
  query OpenProposals {
    skillProposals(status: [open], first: 1000) {
      nodes {
        id
      }
    }
  }
`);

export function MemoryPage({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const open = useLive(OpenProposals, {}).data?.skillProposals.nodes.length ?? 0;
  return (
    <Page width="narrow">
      <PageHeader
        title="Memory"
        description="What agents have learned, and their skills."
        actions={actions}
      />
      <Box
        component="nav"
        aria-label="Memory"
        className={classes.tabs}
        mb="lg"
        style={{ borderBottom: '1px solid var(--line)' }}
      >
        <Link to="/memory" activeOptions={{ exact: true, includeSearch: false }}>
          Lessons
        </Link>
        <Link to="/memory/skills">Skills</Link>
        <Link to="/memory/proposals" activeOptions={{ includeSearch: false }}>
          Proposals{open > 0 && ` (${open})`}
        </Link>
      </Box>
      {children}
    </Page>
  );
}
