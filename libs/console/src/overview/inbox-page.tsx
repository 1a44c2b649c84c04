import { Stack } from '@mantine/core';
import { Inbox } from 'lucide-react';
import { graphql, useLive } from '../api';
import { MissionRequests, WaitingMission } from '../requests';
import { EmptyState, Loaded, Page, PageHeader } from '../ui';

const InboxQuery = graphql(
  `
    query Inbox {
      missions(status: [waiting], first: 20) {
        nodes {
          ...WaitingMission
        }
      }
    }
  `,
  [WaitingMission],
);

export function InboxPage() {
  const live = useLive(InboxQuery, {});
  return (
    <Page width="narrow">
      <PageHeader title="Inbox" description="Everything that waits for you." />
      <Loaded live={live}>
        {({ missions }) => (
          <Stack>
            {missions.nodes.length === 0 && <EmptyState icon={Inbox} title="Nothing waits for you" />}
            {missions.nodes.map((mission) => (
              <MissionRequests key={mission.id} mission={mission} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
