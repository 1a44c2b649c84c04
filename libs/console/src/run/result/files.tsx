import { Button, Text } from '@mantine/core';
import { Download } from 'lucide-react';
import { download, useLive } from '../../api';
import { Section } from '../../editing/setting';
import { formatCount, Loaded, sentenceCase } from '../../ui';
import { Fold, Output } from '../fold';
import { ChangedFiles, FileDiff } from './documents';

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

export function Files({ id }: { id: string }) {
  const live = useLive(ChangedFiles, { id });
  const all = (
    <Button
      size="xs"
      variant="default"
      leftSection={<Download size={14} />}
      onClick={() => void download(`/missions/${id}/workspace.tar`, `${id}.tar`)}
    >
      All files
    </Button>
  );
  return (
    <Loaded live={live}>
      {({ mission }) => {
        if (!mission?.changes?.fileCount) return null;
        const { to, fileCount, files } = mission.changes;
        const address = (path: string) =>
          `/missions/${id}/files/${path.split('/').map(encodeURIComponent).join('/')}?snapshot=${to}`;
        return (
          <Section
            title="Files"
            description={`${formatCount(fileCount, 'file')} changed${fileCount > files.nodes.length ? `, of which these are the first ${files.nodes.length}` : ''}.`}
            actions={all}
          >
            {files.nodes.map(({ path, change }) => (
              <Fold
                key={path}
                open={fileCount <= 3}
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
                <Diff id={id} path={path} />
                {change !== 'deleted' && (
                  <Button
                    size="compact-xs"
                    h={24}
                    mb="xs"
                    variant="subtle"
                    aria-label={`Download ${path}`}
                    leftSection={<Download size={12} />}
                    onClick={() => void download(address(path), path.split('/').at(-1) ?? path)}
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
