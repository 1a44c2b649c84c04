import type { Actor } from '../log/commit.js';
import type { SnapshotId } from '../workspace/snapshot.js';

export interface Message {
  id: string;
  from: Actor;
  /** The address as the sender wrote it. */
  to: string;
  thread: string;
  text: string;
}

export type AttemptReason = 'first' | 'rejected' | 'retry' | 'restart' | 'revised' | 'handover';

/** Something that the mission has to tell a thread. It becomes text only when it is delivered. */
export type NoticeBody =
  | { kind: 'brief'; snapshot: SnapshotId }
  | { kind: 'attempt'; reason: AttemptReason; note?: string; review?: string }
  | { kind: 'message'; message: Message }
  | { kind: 'bounced'; message: Message }
  | { kind: 'reminder' }
  | { kind: 'decide'; task: string }
  | { kind: 'checkpoint' }
  | { kind: 'planReturned'; comment?: string }
  | { kind: 'deliveryReturned'; review: string }
  | { kind: 'woke'; reason: string }
  | { kind: 'published' }
  | { kind: 'settingsChanged' }
  | { kind: 'teamChanged' }
  | { kind: 'worldEvent'; name: string; data?: string; problem?: string }
  | { kind: 'simulationChanged'; part: 'world' | 'population' }
  | { kind: 'pollClosed'; poll: string }
  | { kind: 'helperEnded'; thread: string; agent: string; ok: boolean; text: string; snapshot?: SnapshotId }
  | { kind: 'ruling'; call: string; approved: boolean; comment?: string }
  /** The rest steer the thread, and carry no text. */
  | { kind: 'proceed' | 'pause' | 'resume' | 'abort' | 'close' };

export type Notice = NoticeBody & {
  /** The mission's version at which it arose. A thread remembers the last version that it was given. */
  version: number;
  /** It gives an idle thread a turn. */
  wakes: boolean;
};
