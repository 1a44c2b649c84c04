import { Button, Group, Text } from '@mantine/core';
import { Download, FileSpreadsheet, FileText, Presentation, type LucideIcon } from 'lucide-react';
import { useLive } from '../../api';
import { Section } from '../../editing/setting';
import { Facts, Row, Rows } from '../../ui';
import { ChangedFiles } from './documents';
import { downloadFile } from './download-file';

const KINDS = new Map<string, { name: string; icon: LucideIcon }>([
  ['docx', { name: 'Word document', icon: FileText }],
  ['pdf', { name: 'PDF', icon: FileText }],
  ['xlsx', { name: 'Excel workbook', icon: FileSpreadsheet }],
  ['pptx', { name: 'PowerPoint deck', icon: Presentation }],
]);

/** Undefined for any other file. These have no diff to show. */
export const documentKindOf = (path: string) => KINDS.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');

export function MadeDocuments({ id }: { id: string }) {
  const changes = useLive(ChangedFiles, { id }).data?.mission?.changes;
  const documents = (changes?.files.nodes ?? []).flatMap(({ path, change }) => {
    const kind = documentKindOf(path);
    return kind && change !== 'deleted' ? { path, ...kind } : [];
  });
  if (!changes || documents.length === 0) return null;
  return (
    <Section title="Documents">
      <Rows label="Documents">
        {documents.map(({ path, name, icon: Icon }) => (
          <Row key={path}>
            <Group gap="sm" wrap="nowrap">
              <Icon size={22} color="var(--tone-brand)" />
              <div style={{ flex: 1 }}>
                <Text fw={500}>{path}</Text>
                <Facts>{name}</Facts>
              </div>
              <Button
                size="xs"
                variant="default"
                flex="none"
                aria-label={`Download ${path}`}
                leftSection={<Download size={14} />}
                onClick={() => downloadFile(id, changes.to, path)}
              >
                Download
              </Button>
            </Group>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
