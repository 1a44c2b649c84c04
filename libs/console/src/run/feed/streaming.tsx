import { Text } from '@mantine/core';
import { useState } from 'react';
import { useStream } from '../../api';
import { busyThreads, useScene } from '../scene';
import { Deltas, type Entry } from './documents';
import { Speech } from './feed-row';

const KEPT_CHARACTERS = 1500;
const ENDS: Entry['kind'][] = ['reply', 'thinking', 'toolCall', 'error'];

interface Piece {
  kind: string;
  text: string;
  /** The thread's last stored answer when this one began. It is over once there is a newer one. */
  after: string | undefined;
}

/** Replies as models write them, until the log has them. */
export function Streaming({ entries = [], agent }: { entries?: Entry[]; agent?: string }) {
  const { mission, open } = useScene();
  const [pieces, setPieces] = useState<Partial<Record<string, Piece>>>({});
  const lastOf = (thread: string) =>
    entries.slice(-500).findLast((entry) => entry.thread === thread && ENDS.includes(entry.kind))?.id;
  useStream(Deltas, {
    key: open && mission ? mission.id : null,
    variables: () => ({ mission: mission?.id ?? '' }),
    onData: ({ missionDeltas: { thread, kind, text } }) =>
      setPieces((now) => {
        const after = lastOf(thread);
        const old = now[thread];
        const start = old && old.after === after && old.kind === kind ? old.text : '';
        return { ...now, [thread]: { kind, after, text: (start + text).slice(-KEPT_CHARACTERS) } };
      }),
  });
  // What a persona says is shown only with its survey, where it is labelled.
  const speakers = busyThreads(mission).filter(({ persona }) => persona === null);
  return speakers.map((thread) => {
    const piece = pieces[thread.id];
    if (!piece || piece.after !== lastOf(thread.id) || (agent ?? thread.agent) !== thread.agent) return null;
    const thinking = piece.kind === 'thinking';
    return (
      <Speech
        key={thread.id}
        from={{ kind: 'agent', id: thread.agent, channel: null }}
        note={<span>{thinking ? 'thinking…' : 'writing…'}</span>}
      >
        <Text
          c={thinking ? 'dimmed' : undefined}
          style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
        >
          {thinking ? piece.text.slice(-300) : piece.text}
        </Text>
      </Speech>
    );
  });
}
