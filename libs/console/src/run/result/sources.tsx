import { Group, Text } from '@mantine/core';
import { Download } from 'lucide-react';
import { download, useLive } from '../../api';
import { Section } from '../../editing/setting';
import {
  Facts,
  formatDay,
  formatMoment,
  IconButton,
  OutsideLink,
  Row,
  Rows,
  sentenceCase,
  StatusBadge,
} from '../../ui';
import { useScene } from '../scene';
import { FetchedSources } from './documents';

export function Sources({ mission }: { mission: string }) {
  const { lookOf } = useScene();
  const sources = useLive(FetchedSources, { id: mission }).data?.mission?.sources.nodes ?? [];
  if (sources.length === 0) return null;
  return (
    <Section
      title="Sources"
      description="Every page that an agent fetched, or tried to. The engine checks quotations against the stored text."
    >
      <Rows label="Sources">
        {sources.map(({ id, url, title, hash, primary, fetchedAt, fetchedBy, publishedAt, warnings }) => (
          <Row
            key={id ?? url}
            actions={
              id && (
                <IconButton
                  icon={Download}
                  label="Download the stored text"
                  of={`of ${id}`}
                  onClick={() => void download(`/missions/${mission}/sources/${id}`, `${id}.txt`)}
                />
              )
            }
          >
            <div>
              {title && <Text fw={500}>{title}</Text>}
              <Text size="sm">
                <OutsideLink href={url}>{url}</OutsideLink>
              </Text>
            </div>
            <Facts>
              {primary && <StatusBadge status="verified" label="Primary" />}
              {id && <code>{id}</code>}
              <span>
                {id ? 'Fetched' : 'Tried'} by {lookOf(fetchedBy).name},{' '}
                <time dateTime={fetchedAt}>{formatMoment(fetchedAt)}</time>
              </span>
              {publishedAt && <span>Published {formatDay(publishedAt)}</span>}
            </Facts>
            {hash && (
              <Facts>
                <code>SHA-256 {hash}</code>
              </Facts>
            )}
            {warnings.map(({ kind, text }, index) => (
              <Group key={index} gap="xs" wrap="nowrap" align="flex-start">
                <StatusBadge
                  status="flagged"
                  label={kind === 'notPrimary' ? 'Not primary' : sentenceCase(kind)}
                />
                <Text size="sm">{text}</Text>
              </Group>
            ))}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
