import { Button, Group, Text } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import { Printer } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { useLive } from '../../api';
import { StoredEntry } from '../../editing/stored-entry';
import { ButtonLink, ErrorState, formatMoment, labelOf, Page, PageHeader, titleOf } from '../../ui';
import { Run, type Mission } from '../documents';
import type { Entry } from '../feed/documents';
import { FeedRow } from '../feed/feed-row';
import { rowsOf } from '../feed/rows';
import { useFeed } from '../feed/use-feed';
import { SceneContext, sceneOf } from '../scene';

/** All but the routine of thinking and tools. */
const KINDS: Entry['kind'][] = [
  'goal',
  'message',
  'reply',
  'error',
  'request',
  'answer',
  'plan',
  'task',
  'submission',
  'checks',
  'verdict',
  'result',
  'report',
  'notice',
];

function Transcript({ mission }: { mission: Mission }) {
  const { entries, error, loadEarlier } = useFeed({ mission: mission.id, kinds: KINDS }, 1000);
  const more = useEffectEvent(() => loadEarlier?.());
  useEffect(() => {
    if (entries) more();
  }, [entries]);
  return (
    <Page width="narrow">
      <Group gap="xs" mb="lg" data-unprinted>
        <Button
          leftSection={<Printer size={16} />}
          loading={loadEarlier !== undefined}
          onClick={() => print()}
        >
          Save as PDF
        </Button>
        <ButtonLink
          variant="default"
          to="/missions/$missionId/$view"
          params={{ missionId: mission.id, view: 'result' }}
        >
          Back
        </ButtonLink>
        <Text size="sm" c="dimmed">
          Choose “Save as PDF” as the printer.
        </Text>
      </Group>
      <PageHeader
        title={titleOf(mission.goal)}
        description={`${mission.team.name} · ${formatMoment(mission.startedAt)} · ${labelOf(mission.status)} · ${mission.id}`}
      />
      {error && <ErrorState error={error} onRetry={loadEarlier} />}
      {rowsOf(entries ?? []).map((row) => (
        <FeedRow key={row.key} row={row} whole />
      ))}
    </Page>
  );
}

/** The browser makes the PDF, since it has the fonts for every script. */
export function PrintPage() {
  const live = useLive(Run, { id: useParams({ from: '/missions/$missionId/print' }).missionId });
  return (
    <StoredEntry live={live} entry={live.data?.mission}>
      {(mission) =>
        mission && (
          <SceneContext value={sceneOf(undefined, mission)}>
            <Transcript mission={mission} />
          </SceneContext>
        )
      }
    </StoredEntry>
  );
}
