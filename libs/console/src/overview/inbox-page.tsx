import { Group, Stack, Text } from '@mantine/core';
import { Inbox } from 'lucide-react';
import { graphql, useLive } from '../api';
import { MissionRequests, WaitingMission } from '../requests';
import { EmptyState, Loaded, Page, PageHeader, TextLink, titleOf } from '../ui';

const InboxQuery = graphql(
  `
    query Inbox {
      inbox(first: 20) {
        nodes {
          goal
          ...WaitingMission
        }
        pageInfo {
          hasNextPage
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
      <PageHeader title="Inbox" description="Everything that waits for you, oldest first." />
      <Loaded live={live}>
        {({ inbox }) => (
          <Stack gap="xl">
            {inbox.nodes.length === 0 && (
              <EmptyState icon={Inbox} title="Nothing waits for you">
                Plans to approve, questions and spent budgets come here.
              </EmptyState>
            )}
            {inbox.nodes.map((mission) => (
              <section key={mission.id} aria-label={titleOf(mission.goal)}>
                <Group mb="xs" fw={500} style={{ overflowWrap: 'anywhere' }}>
                  <TextLink to="/missions/$missionId/$view" params={{ missionId: mission.id, view: 'run' }}>
                    {titleOf(mission.goal)}
                  </TextLink>
                </Group>
                <MissionRequests mission={mission} />
              </section>
            ))}
            {inbox.pageInfo.hasNextPage && <Text c="dimmed">More will show here as you settle these.</Text>}
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
