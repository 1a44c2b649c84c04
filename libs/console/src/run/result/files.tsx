import { Button, CopyButton, Group, Paper, Text } from '@mantine/core';
import { Check, Copy, Download } from 'lucide-react';
import { download, useLive } from '../../api';
import { Section } from '../../editing/setting';
import { formatCount, Loaded, sentenceCase, Fold, Output, IconButton } from '../../ui';
import { ChangedFiles, FileDiff } from './documents';
import { downloadFile } from './download-file';
import { documentKindOf } from './made-documents';

const MOST_LINES = 3000;

function Diff({ id, path }: { id: string; path: string }) {
  return (
    <Loaded live={useLive(FileDiff, { id, path })}>
      {({ mission }) => {
        const all = mission?.changes?.diff.trimEnd().split('\n') ?? [];
        const lines = all.slice(
          Math.max(
            0,
            all.findIndex((line) => line.startsWith('@@')),
          ),
        );
        return (
          <Output>
            {lines.slice(0, MOST_LINES).map((line, index) => (
              <span key={index} data-sign={line.charAt(0)}>
                {line}
              </span>
            ))}
            {lines.length > MOST_LINES &&
              `${formatCount(lines.length - MOST_LINES, 'more line')} are in the file.`}
          </Output>
        );
      }}
    </Loaded>
  );
}

function ApplyHint({ id }: { id: string }) {
  const command = `musterlog apply ${id}`;
  return (
    <Paper withBorder p="sm" mb="sm" bg="var(--surface-sunken)">
      <Text size="sm" c="dimmed">
        To merge this into your repository, run this in its folder. It asks first, and never writes over
        uncommitted work.
      </Text>
      <Group gap="xs" wrap="nowrap" justify="space-between">
        <Text size="sm" ff="monospace" style={{ overflowWrap: 'anywhere' }}>
          {command}
        </Text>
        <CopyButton value={command}>
          {({ copied, copy }) => (
            <IconButton icon={copied ? Check : Copy} label="Copy" of="the command" onClick={copy} />
          )}
        </CopyButton>
      </Group>
    </Paper>
  );
}

export function Files({ id, delivered }: { id: string; delivered: boolean }) {
  const live = useLive(ChangedFiles, { id });
  const whole = (label: string, route: string, name: string) => (
    <Button
      size="xs"
      variant="default"
      leftSection={<Download size={14} />}
      onClick={() => void download(`/missions/${id}/${route}`, name)}
    >
      {label}
    </Button>
  );
  const all = (
    <Group gap={6}>
      {whole('Patch', 'changes.patch', `${id}.patch`)}
      {whole('All files', 'workspace.tar', `${id}.tar`)}
    </Group>
  );
  return (
    <Loaded live={live}>
      {({ mission }) => {
        if (!mission?.changes?.fileCount) return null;
        const { from, to, fileCount, files } = mission.changes;

        return (
          <Section
            title="Files"
            description={`${formatCount(fileCount, 'file')} changed${fileCount > files.nodes.length ? `, of which these are the first ${files.nodes.length}` : ''}.`}
            actions={all}
          >
            {delivered && from !== 'empty' && <ApplyHint id={id} />}
            {files.nodes.map(({ path, change }) => (
              <Fold
                key={path}
                open={fileCount <= 3 && !documentKindOf(path)}
                summary={
                  <>
                    <Text span size="sm" ff="monospace" flex={1} truncate>
                      {path}
                    </Text>
                    <Text span size="xs" c="dimmed">
                      {sentenceCase(change)}
                    </Text>
                  </>
                }
              >
                {!documentKindOf(path) && <Diff id={id} path={path} />}
                {change !== 'deleted' && (
                  <Button
                    size="compact-xs"
                    h={24}
                    mb="xs"
                    variant="subtle"
                    aria-label={`Download ${path}`}
                    leftSection={<Download size={12} />}
                    onClick={() => downloadFile(id, to, path)}
                  >
                    Download
                  </Button>
                )}
              </Fold>
            ))}
          </Section>
        );
      }}
    </Loaded>
  );
}
