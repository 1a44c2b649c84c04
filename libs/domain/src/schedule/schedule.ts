import { z } from 'zod';
import { known, type CommitContext, type Decider } from '../log/decider.js';
import { parseInput } from '../log/parse-input.js';
import { refuse } from '../log/refusal.js';
import type { MissionRequest } from '../mission/mission-spec.js';
import { requirePerson } from '../log/agent-callers.js';

/** Intl takes any case, and offsets such as +02:00. Temporal takes only a name as the IANA database spells it. */
function zoneNamed(timeZone: string): string | undefined {
  try {
    const name = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    if (/^[+-]/.test(name)) return undefined;
    // Intl gives some zones an older name, such as Asia/Calcutta, which a server may not have.
    return name.toLowerCase() === timeZone.toLowerCase() ? name : timeZone;
  } catch {
    return undefined;
  }
}

export const timingSchema = z
  .object({
    cron: z.string().trim().min(1).max(200).optional(),
    everySeconds: z
      .number()
      .int()
      .min(1)
      .max(366 * 86_400)
      .optional(),
    timeZone: z
      .string()
      .transform(zoneNamed)
      .pipe(z.string('use an IANA name, such as Europe/Berlin'))
      .default('UTC'),
    /** What happens when the previous mission is still open: `skip` this start, `queue` one, or `allow` both. */
    overlap: z.enum(['skip', 'queue', 'allow']).default('skip'),
    /** A start that was missed while the stack was down is made up only within this long. */
    catchUpSeconds: z
      .number()
      .int()
      .min(10)
      .max(366 * 86_400)
      .default(3600),
  })
  .refine(
    ({ cron, everySeconds }) => (cron === undefined) !== (everySeconds === undefined),
    'give either a cron expression or an interval',
  );
export type Timing = z.infer<typeof timingSchema>;

/** Starts the same mission again and again. The log holds it, and a Temporal Schedule is made to match. */
export interface Schedule {
  id: string;
  timing: Timing;
  mission: MissionRequest;
  createdBy: string;
  paused: boolean;
  deleted: boolean;
}

export type ScheduleCommand =
  | { type: 'create'; timing: z.input<typeof timingSchema>; mission: MissionRequest }
  | { type: 'setPaused'; paused: boolean }
  | { type: 'delete' };

export type ScheduleEvent =
  | { type: 'scheduleCreated'; timing: Timing; mission: MissionRequest }
  | { type: 'schedulePauseChanged'; paused: boolean }
  | { type: 'scheduleDeleted' };

function decide(
  state: Schedule | undefined,
  command: ScheduleCommand,
  { id, actor }: CommitContext,
): ScheduleEvent[] {
  if (actor.kind !== 'person') refuse('forbidden', 'Only a person may change schedules.');
  if (command.type === 'create') {
    requirePerson(actor, 'create a schedule');
    return state
      ? []
      : [
          {
            type: 'scheduleCreated',
            timing: parseInput(timingSchema, command.timing),
            mission: command.mission,
          },
        ];
  }
  if (!state || (state.deleted && command.type !== 'delete'))
    refuse('notFound', `There is no schedule ${id}.`);
  if (command.type === 'delete') return state.deleted ? [] : [{ type: 'scheduleDeleted' }];
  return state.paused === command.paused ? [] : [{ type: 'schedulePauseChanged', paused: command.paused }];
}

function evolve(state: Schedule | undefined, event: ScheduleEvent, { id, actor }: CommitContext): Schedule {
  if (event.type === 'scheduleCreated') {
    return {
      id,
      timing: event.timing,
      mission: event.mission,
      createdBy: actor.id,
      paused: false,
      deleted: false,
    };
  }
  const schedule = known(state, `schedule ${id}`);
  return event.type === 'scheduleDeleted'
    ? { ...schedule, deleted: true }
    : { ...schedule, paused: event.paused };
}

export const scheduleDecider: Decider<Schedule, ScheduleCommand, ScheduleEvent> = { decide, evolve };
