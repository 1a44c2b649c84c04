import { Progress, Text } from '@mantine/core';
import { BookOpen, Download, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import { download, useCommand } from '../api';
import {
  Confirm,
  Facts,
  formatBytes,
  formatCount,
  IconButton,
  labelOf,
  Notice,
  Row,
  StatusBadge,
  TimeAgo,
  type Status,
} from '../ui';
import { RemoveKnowledge, type KnowledgeFile } from './documents';
import { useKnowledgePlace } from './place';
import { dismiss, queryOf, type Owner, type Upload } from './uploads';

const Advance = ({ stage, name, progress }: { stage: Status; name: string; progress: number }) => (
  <Progress size="xs" value={Math.round(progress * 100)} aria-label={`${labelOf(stage)} ${name}`} />
);

export function UploadRow({ upload }: { upload: Upload }) {
  const { name, progress, problem } = upload;
  return (
    <Row
      actions={
        <IconButton
          icon={X}
          label={problem ? 'Dismiss' : 'Cancel'}
          of={name}
          onClick={() => dismiss(upload)}
        />
      }
    >
      <Text fw={500}>{name}</Text>
      <Facts>
        {problem ? <StatusBadge status="failed" label="Not added" /> : <StatusBadge status="uploading" />}
      </Facts>
      {problem ? <Notice>{problem}</Notice> : <Advance stage="uploading" name={name} progress={progress} />}
    </Row>
  );
}

export function FileRow({ file, owner }: { file: KnowledgeFile; owner: Owner }) {
  const { id, name, bytes, status, progress, passages, problem, warnings, addedAt } = file;
  const [, go] = useKnowledgePlace();
  const remove = useCommand(RemoveKnowledge);
  const [asking, setAsking] = useState(false);
  const actions = (
    <>
      {passages > 0 && (
        <IconButton
          icon={BookOpen}
          label="Read"
          of={name}
          onClick={() => go({ read: id, from: undefined })}
        />
      )}
      <IconButton
        icon={Download}
        label="Download"
        of={name}
        onClick={() => void download(`/knowledge/${id}?${queryOf(owner)}`, name)}
      />
      <IconButton icon={Trash2} label="Remove" of={name} onClick={() => setAsking(true)} />
    </>
  );
  return (
    <Row actions={actions}>
      <Text fw={500}>{name}</Text>
      <Facts>
        <StatusBadge
          status={status === 'ready' ? 'done' : status}
          label={status === 'failed' ? 'Not readable' : labelOf(status)}
        />
        <span>{formatBytes(bytes)}</span>
        {passages > 0 && <span>{formatCount(passages, 'passage')}</span>}
        <TimeAgo at={addedAt} />
      </Facts>
      {(status === 'reading' || status === 'embedding') && (
        <Advance stage={status} name={name} progress={progress} />
      )}
      <Notice>{problem}</Notice>
      <Notice tone="amber">{warnings.join('\n')}</Notice>
      {asking && (
        <Confirm
          opened
          title="Remove this file?"
          action="Remove file"
          pending={remove.pending}
          onClose={() => setAsking(false)}
          onConfirm={() => void remove.run({ ...owner, file: id }).then(() => setAsking(false))}
        >
          Agents will no longer find or open {name}.
        </Confirm>
      )}
    </Row>
  );
}
