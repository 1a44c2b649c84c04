import {
  memberOf,
  missionRef,
  threadRef,
  type Actor,
  type Delivery,
  type Mission,
  type MissionCommand,
  type MissionEvent,
  type Notice,
  type Seat,
  type Thread,
} from '#domain';
import type { Aggregates } from './aggregates.js';
import type { Executed, Envelope } from './command-handler.js';
import type { Briefings } from './ports/briefings.js';
import type { Signals } from './ports/signals.js';

export const ENGINE: Actor = { kind: 'engine', id: 'engine' };

/** Their sender counts on the thread having them by the time that the command is acknowledged. */
const URGENT: MissionCommand['type'][] = [
  'prompt',
  'answer',
  'signal',
  'injectEvent',
  'abort',
  'kill',
  'pause',
  'stop',
];

function steeringOf(mission: Mission, seat: Seat, notice: Notice): Partial<Delivery> {
  switch (notice.kind) {
    case 'pause':
    case 'resume':
    case 'abort':
    case 'close':
      return { control: notice.kind };
    case 'ruling':
      return { ruling: { key: notice.call, approved: notice.approved, comment: notice.comment } };
    case 'helperEnded':
      return { merge: notice.snapshot };
    default:
      // The Leader of a team only reads, and always reads the merged work.
      return seat.role === 'leader' && mission.spec.team.runtime ? { snapshot: mission.snapshot } : {};
  }
}

/** Carries a mission's notices to its threads. */
export class PostOffice {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly briefings: Briefings,
    private readonly signals: Signals,
  ) {}

  /** Sends a command to a mission. A message or a stop is in its threads before this resolves. */
  async send(
    mission: string,
    command: MissionCommand,
    envelope: Envelope,
  ): Promise<Executed<Mission, MissionEvent>> {
    const result = await this.aggregates.missions.execute(missionRef(mission), command, envelope);
    if (result.ok && URGENT.includes(command.type)) await this.deliver(result.state);
    return result;
  }

  /** Gives every thread the notices that it lacks, and resolves with the threads that lacked any. */
  async deliver(mission: Mission): Promise<Thread[]> {
    const owed = mission.seats.values().filter((seat) => {
      const thread = this.aggregates.threads.peek(threadRef(mission.id, seat.thread));
      return (seat.notices.at(-1)?.version ?? 0) > (thread?.syncedThrough ?? 0);
    });
    return Promise.all(owed.map((seat) => this.deliverTo(mission, seat)));
  }

  private async deliverTo(mission: Mission, seat: Seat): Promise<Thread> {
    const ref = threadRef(mission.id, seat.thread);
    const { threads } = this.aggregates;
    // What a finished thread has long had may speak of work that a cycle has forgotten, and cannot be worded again.
    const cached = seat.status === 'open' ? threads.peek(ref) : await threads.load(ref);
    const { stepsPerTurn: steps, stepTimeoutSeconds, commandTimeoutSeconds } = mission.spec.team.limits;
    const stepsPerTurn = memberOf(mission, seat.agent).modes.deep ? steps * 2 : steps;
    const deliveries = seat.notices
      .filter(({ version }) => version > (cached?.syncedThrough ?? 0))
      .map((notice) => ({
        version: notice.version,
        wakes: notice.wakes,
        mail: this.briefings.mail(mission, seat, notice),
        ...steeringOf(mission, seat, notice),
      }));
    const open = cached
      ? undefined
      : { profile: this.briefings.profile(mission, seat), snapshot: seat.snapshot };
    const result = await threads.execute(
      ref,
      {
        type: 'sync',
        open,
        deliveries,
        purpose: seat.purpose,
        limits: { stepsPerTurn, stepTimeoutSeconds, commandTimeoutSeconds },
      },
      {
        actor: ENGINE,
        cause: { aggregate: missionRef(mission.id), version: deliveries.at(-1)?.version ?? mission.version },
      },
    );
    if (!result.ok) throw result.refusal;
    if (result.events.some(({ type }) => type === 'turnEnded')) this.signals.nudge(mission.id, seat.thread);
    return result.state;
  }
}
