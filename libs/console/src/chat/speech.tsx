import { Group, Text } from '@mantine/core';
import { CornerUpLeft, Paperclip, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import feed from '../run/feed/feed.module.css';
import { AgentFace, type Look } from '../ui';
import classes from './chat.module.css';

interface Props {
  name: string;
  /** An icon, or else an agent's face. */
  mark?: LucideIcon;
  agent?: Look;
  note?: ReactNode;
  children: ReactNode;
}

export function Speech({ name, mark: Mark, agent = { name }, note, children }: Props) {
  return (
    <article className={feed.speech} aria-label={name}>
      {Mark ? (
        <span className={feed.mark}>
          <Mark size={14} />
        </span>
      ) : (
        <AgentFace agent={agent} size={26} decorative />
      )}
      <div>
        <Group gap="0 8px" align="baseline" fz="xs" c="dimmed">
          <Text fw={600} c="var(--mantine-color-text)">
            <bdi>{name}</bdi>
          </Text>
          {note}
        </Group>
        {children}
      </div>
    </article>
  );
}

export function Answering({ excerpt }: { excerpt: string }) {
  return (
    <Group gap={5} wrap="nowrap" miw={0} fz="xs" c="dimmed">
      <CornerUpLeft size={13} role="img" aria-label="In reply to" />
      <Text inherit truncate>
        {excerpt}
      </Text>
    </Group>
  );
}

/** A person's words, as they typed them. */
export function Words({ text, answers }: { text: string; answers?: string }) {
  return (
    <>
      {answers !== undefined && <Answering excerpt={answers} />}
      <Text style={{ whiteSpace: 'pre-wrap' }}>{text}</Text>
    </>
  );
}

export function AttachedFiles({ files }: { files: { name: string; problem?: string | null }[] }) {
  if (files.length === 0) return null;
  return (
    <Group gap={6} mt={4}>
      {files.map(({ name, problem }, index) => (
        <span key={index} className={classes.file}>
          <Paperclip size={13} role="img" aria-label="Attached" />
          {name}
          {problem && ' (not kept)'}
        </span>
      ))}
    </Group>
  );
}
