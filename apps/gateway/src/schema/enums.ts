import { registerEnumType } from '@nestjs/graphql';
import type { LiveThread, ModelDelta } from '#core';
import type * as domain from '#domain';
import type { CostDimension, MessageKind } from '#read-models';

/** Values are spelled as in the log and the CLI's JSON. It fails to compile unless every one is listed. */
export function enumOf<Value extends string>(name: string, description?: string) {
  return <const Listed extends Value[]>(
    ...values: Listed & ([Value] extends [Listed[number]] ? unknown : never)
  ): object => {
    const members = Object.fromEntries(values.map((value) => [value, value]));
    registerEnumType(members, { name, description });
    return members;
  };
}

export const MissionStatus = enumOf<domain.MissionStatus>('MissionStatus')(
  'planning',
  'running',
  'sleeping',
  'waiting',
  'paused',
  'delivered',
  'answered',
  'failed',
  'stopped',
);
export const WaitingFor = enumOf<NonNullable<domain.Standing['waitingFor']>>('WaitingFor')(
  'person',
  'budget',
  'provider',
);
export const TaskState = enumOf<domain.TaskState>('TaskState')(
  'pending',
  'producing',
  'verifying',
  'done',
  'blocked',
  'failed',
  'cancelled',
);
export const AttemptReason = enumOf<domain.AttemptReason>('AttemptReason')(
  'first',
  'rejected',
  'retry',
  'restart',
  'revised',
  'handover',
);
export const Verification = enumOf<domain.Result['verification']>(
  'Verification',
  '`overridden`: a person passed the deliverable or one of its tasks. `unverified`: a direct answer.',
)('verified', 'overridden', 'unverified');
export const VerdictKind = enumOf<domain.VerdictKind>('VerdictKind')('pass', 'fail', 'inconclusive');
export const OverrideVerdict = enumOf<'pass' | 'fail'>('OverrideVerdict')('pass', 'fail');
export const ReviewOutcome = enumOf<domain.ReviewOutcome>('ReviewOutcome')(
  'passed',
  'rejected',
  'inconclusive',
  'void',
);
export const EvidenceKind = enumOf<domain.Evidence['kind']>('EvidenceKind')('read', 'executed');
export const RequestKind = enumOf<domain.Request['kind']>(
  'RequestKind',
  'A `plan` or an `action` is approved or rejected. A `question` or an `escalation` is answered.',
)('plan', 'question', 'escalation', 'action');
export const Risk = enumOf<domain.Risk>('Risk')('low', 'medium', 'high', 'critical');
export const Role = enumOf<domain.Role>('Role')('leader', 'worker', 'verifier', 'helper', 'consultant');
export const ThreadStatus = enumOf<domain.Seat['status']>('ThreadStatus')(
  'open',
  'retired',
  'killed',
  'closed',
);
export const ActorKind = enumOf<domain.Actor['kind']>('ActorKind')('person', 'agent', 'engine', 'schedule');
export const ReportKind = enumOf<domain.ReportKind>('ReportKind')(
  'started',
  'blocked',
  'decision',
  'completed',
  'progress',
);
export const MessageKindEnum = enumOf<MessageKind>(
  'MessageKind',
  "`message`: to an agent. `answer`: a person's words on a request. `reply`: the Leader to the user. `report`: from the engine.",
)('message', 'answer', 'reply', 'report');
export const CostDimensionEnum = enumOf<CostDimension>('CostDimension')('agent', 'task', 'purpose', 'model');
export const Overlap = enumOf<domain.Timing['overlap']>(
  'Overlap',
  'What a schedule does while its previous mission is still open.',
)('skip', 'queue', 'allow');
export const RefusalCode = enumOf<domain.RefusalCode>('RefusalCode')(
  'invalid',
  'notFound',
  'forbidden',
  'conflict',
  'limit',
  'budget',
  'unread',
  'fenced',
);
export const Activity = enumOf<LiveThread['activity']>(
  'Activity',
  '`lost`: its runner does not answer, and another will take over.',
)('idle', 'waiting', 'queued', 'thinking', 'tool', 'lost');
export const DeltaKind = enumOf<ModelDelta['kind']>('DeltaKind')('text', 'thinking');
