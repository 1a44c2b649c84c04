import { sentenceCase } from './format';
import classes from './status.module.css';

export type Tone = 'gray' | 'blue' | 'violet' | 'green' | 'amber' | 'red' | 'brand';

/** Every status that the console shows. Blue and violet are under way, and amber wants attention. */
const STATUSES = {
  gray: [
    'pending',
    'cancelled',
    'stopped',
    'paused',
    'sleeping',
    'idle',
    'queued',
    'ready',
    'offline',
    'closed',
    'retired',
    'void',
    'low',
    'sending',
    'lapsed',
    'withdrawn',
    'skipped',
  ],
  blue: [
    'planning',
    'running',
    'producing',
    'working',
    'thinking',
    'tool',
    'open',
    'medium',
    'provisional',
    'draft',
    'uploading',
    'reading',
    'embedding',
  ],
  violet: ['verifying'],
  green: [
    'delivered',
    'answered',
    'done',
    'passed',
    'pass',
    'verified',
    'live',
    'active',
    'accepted',
    'up',
    'lasting',
    'chosen',
  ],
  amber: [
    'waiting',
    'blocked',
    'inconclusive',
    'overridden',
    'unverified',
    'lost',
    'high',
    'unconfirmed',
    'flagged',
  ],
  red: ['failed', 'fail', 'rejected', 'killed', 'critical', 'down'],
} as const;

export type Status = (typeof STATUSES)[keyof typeof STATUSES][number];

const TONES = new Map<string, Tone>(
  Object.entries(STATUSES).flatMap(([tone, statuses]) => statuses.map((status) => [status, tone as Tone])),
);
const MOVING: Status[] = [
  'planning',
  'running',
  'producing',
  'working',
  'thinking',
  'tool',
  'verifying',
  'live',
  'uploading',
  'reading',
  'embedding',
];
const LABELS: Partial<Record<Status, string>> = { producing: 'Working', tool: 'Using a tool' };

/** A CSS colour that is readable as text in either theme. */
export const colourOf = (status: Status): string => `var(--tone-${TONES.get(status) ?? 'gray'})`;
export const labelOf = (status: Status): string => LABELS[status] ?? sentenceCase(status);

/** Colour alone says nothing to some people, so it has a name unless `decorative` says that one stands beside it. */
export function StatusDot({ status, decorative }: { status: Status; decorative?: boolean }) {
  return (
    <span
      className={classes.dot}
      style={{ color: colourOf(status) }}
      data-moving={MOVING.includes(status) || undefined}
      {...(!decorative && { role: 'img', 'aria-label': labelOf(status), title: labelOf(status) })}
    />
  );
}

export function StatusBadge({ status, label }: { status: Status; label?: string }) {
  return (
    <span className={classes.badge} style={{ color: colourOf(status) }}>
      <StatusDot status={status} decorative />
      {label ?? labelOf(status)}
    </span>
  );
}
