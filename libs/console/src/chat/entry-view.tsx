import { Group, Text } from '@mantine/core';
import { Cog, Rocket, User } from 'lucide-react';
import { AgentFace, channelName, formatClock, formatDay, formatMoment, Markdown, type Look } from '../ui';
import feed from '../run/feed/feed.module.css';
import { useDesk } from './desk';
import type { Entry } from './documents';
import { ReportCard, type ReportActions } from './report-card';
import { AttachedFiles, Speech, Words } from './speech';

interface Props extends ReportActions {
  entry: Entry;
  lead: Look;
  /** The start of the entry that it answers. */
  answers?: string;
}

export function EntryView({ entry, lead, answers, ...actions }: Props) {
  const { me } = useDesk();
  const { kind, at, text, from, name, files } = entry;
  const time = (
    <time dateTime={at} title={formatMoment(at)}>
      {formatDay(at) === formatDay(new Date()) ? formatClock(at) : formatMoment(at)}
    </time>
  );
  if (from) {
    const { id, channel } = from;
    // A name from a chat proves nothing, so it never stands without the id.
    const origin = [
      name !== null && id,
      channel && channel !== 'console' && `by ${channelName(channel)}`,
    ].filter(Boolean);
    const note = (
      <>
        {origin.length > 0 && <span>{origin.join(', ')}</span>}
        {time}
      </>
    );
    return (
      <Speech name={id === me ? 'You' : (name ?? id)} mark={User} note={note}>
        <Words text={text} answers={answers} />
        <AttachedFiles files={files} />
      </Speech>
    );
  }
  if (kind === 'reply')
    return (
      <Speech name={lead.name} agent={lead} note={time}>
        <Markdown>{text}</Markdown>
      </Speech>
    );
  if (kind === 'notice')
    return (
      <Speech name="Engine" mark={Cog} note={time}>
        <Words text={text} />
      </Speech>
    );
  if (kind === 'started')
    return (
      <Group gap={10} wrap="nowrap" align="flex-start" py={7}>
        <span className={feed.mark} style={{ flex: 'none' }}>
          <Rocket size={14} />
        </span>
        <Text size="sm" c="dimmed" pt={3}>
          {text}
        </Text>
      </Group>
    );
  return <ReportCard entry={entry} time={time} {...actions} />;
}

export function Thinking({ lead }: { lead: Look }) {
  return (
    <Group gap={10} wrap="nowrap" py={7} role="status" fz="sm" c="dimmed">
      <AgentFace agent={lead} size={26} decorative />
      {lead.name} is thinking…
    </Group>
  );
}
