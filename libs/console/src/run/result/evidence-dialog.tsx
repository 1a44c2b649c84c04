import { Stack, Text } from '@mantine/core';
import { useLive } from '../../api';
import { Dialog } from '../../editing/form-dialog';
import { Part } from '../../requests';
import { Loaded, Notice, Output } from '../../ui';
import { usePlace } from '../places';
import { EvidenceText } from './documents';
import { HOW } from './proof';

export function EvidenceDialog({ mission }: { mission: string }) {
  const [place, go] = usePlace();
  const [thread = '', evidence = ''] = place.evidence?.split('/') ?? [];
  const live = useLive(EvidenceText, { id: mission, thread, evidence }, { pause: !place.evidence });
  if (!place.evidence) return null;
  return (
    <Dialog title="Evidence" size="xl" onClose={() => go({ evidence: undefined })}>
      <Loaded live={live}>
        {(data) => {
          const found = data.mission?.evidence;
          if (!found) return <Notice>This mission has no such evidence.</Notice>;
          return (
            <Stack>
              <Text c="dimmed">What the Verifier's tool call really gave, as the engine recorded it.</Text>
              {found.flaw && <Notice tone="amber">It cannot support a pass: {found.flaw}.</Notice>}
              <Part label={`${HOW[found.kind]}: ${found.tool}`}>
                <Output>{found.arguments}</Output>
              </Part>
              <Part label="Output">
                <Output>{found.output}</Output>
              </Part>
            </Stack>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
