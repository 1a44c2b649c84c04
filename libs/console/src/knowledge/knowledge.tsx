import { Box, Button, FileButton, Stack, Text } from '@mantine/core';
import { FileUp } from 'lucide-react';
import { useRef } from 'react';
import { useLive } from '../api';
import { ErrorState, fileTarget, LoadingState, Rows } from '../ui';
import { KnowledgeFiles } from './documents';
import { FileRow, UploadRow } from './file-rows';
import classes from './knowledge.module.css';
import { Reader, Search } from './passages';
import { announce, upload, useUploads, type Owner, type Shelf } from './uploads';

export const useFiles = (owner: Owner | undefined) => useLive(KnowledgeFiles, owner ?? {}, { pause: !owner });

interface Props {
  shelf: Shelf;
  /** A search here covers files that are not on this shelf. */
  searchesMore?: boolean;
}

/** The files of a team or a mission: adding, removing, searching and reading them. */
export function Knowledge({ shelf, searchesMore }: Props) {
  const { owner } = shelf;
  const live = useFiles(owner);
  const uploads = useUploads(shelf);
  const reset = useRef<() => void>(null);
  const files = owner ? live.data?.knowledge.nodes : [];
  const readable = files?.flatMap(({ id, passages }) => (passages > 0 ? id : [])) ?? [];
  function take(chosen: File[], folders: string[] = []) {
    for (const file of chosen) upload(shelf, file);
    for (const name of folders) announce(shelf, name, 'This is a folder. Add the files that are in it.');
    reset.current?.();
  }

  return (
    <Stack className={classes.knowledge} {...fileTarget(take)}>
      <div className={classes.zone}>
        <FileUp size={22} color="var(--text-quiet)" />
        <Box flex="1 1 220px">
          <Text fw={500}>{files?.length === 0 ? 'No files yet. Drop some here' : 'Drop files here'}</Text>
          <Text size="xs" c="dimmed">
            PDF, Word, Excel, PowerPoint, OpenDocument, CSV, JSON, HTML, Markdown or text, of up to 100 MB. A
            file replaces one of the same name.
          </Text>
        </Box>
        <FileButton multiple resetRef={reset} onChange={take}>
          {(props) => (
            <Button {...props} size="xs" variant="default">
              Choose files
            </Button>
          )}
        </FileButton>
      </div>
      {!files &&
        (live.error ? <ErrorState error={live.error} onRetry={live.reload} /> : <LoadingState rows={1} />)}
      {owner && (Boolean(searchesMore) || readable.length > 0) && (
        <Search owner={owner} among={readable.join()} />
      )}
      <Rows label="Files">
        {uploads.map((entry) => (
          <UploadRow key={entry.key} upload={entry} />
        ))}
        {owner && files?.toReversed().map((file) => <FileRow key={file.id} file={file} owner={owner} />)}
      </Rows>
      {owner && <Reader owner={owner} />}
    </Stack>
  );
}
