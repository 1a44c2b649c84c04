import { Stack } from '@mantine/core';
import { MessageCircleQuestion } from 'lucide-react';
import { MissionRequests, Part } from '../../requests';
import { EmptyState } from '../../ui';
import { FeedRow } from '../feed/feed-row';
import { rowsOf } from '../feed/rows';
import { useFeed } from '../feed/use-feed';
import { useScene } from '../scene';

function Asked({ mission }: { mission: string }) {
  const { entries = [] } = useFeed({ mission, kinds: ['request', 'answer'] });
  return (
    entries.length > 0 && (
      <Part label="Asked in this run">
        {rowsOf(entries).map((row) => (
          <FeedRow key={row.key} row={row} />
        ))}
      </Part>
    )
  );
}

export function Questions() {
  const { waiting } = useScene();
  return (
    <Stack>
      {waiting && (waiting.status === 'waiting' || waiting.requests.length > 0) ? (
        <MissionRequests mission={waiting} />
      ) : (
        <EmptyState icon={MessageCircleQuestion} title="Nothing waits for you">
          The team's questions, and whatever needs your approval, come here.
        </EmptyState>
      )}
      {waiting && <Asked mission={waiting.id} />}
    </Stack>
  );
}
