import { formatUsd } from '../budget/amount.js';
import { hasWork, openSeats, tasksIn } from './lookups.js';
import { shorten } from './review-summary.js';
import type { Mission, Outcome, Request, Seat } from './state.js';
import { hasMove } from './whose-move.js';

export type MissionStatus = 'planning' | 'running' | 'sleeping' | 'waiting' | 'paused' | Outcome;

export interface Standing {
  status: MissionStatus;
  reason: string | null;
  /** What a waiting mission waits for. */
  waitingFor?: 'person' | 'budget' | 'provider';
}

export function describeRequest(request: Request): string {
  switch (request.kind) {
    case 'plan': {
      const { tasks, protocol, batch } = request.plan;
      const size = batch ? `${batch.cases.length} case(s)` : `${tasks.length} task(s)`;
      const staged = protocol?.definition.stages.length
        ? ` under the protocol "${protocol.definition.name}"`
        : '';
      return `A plan with ${size}${staged} needs approval (${request.id}).`;
    }
    case 'action':
      return `${request.tool} ${shorten(request.arguments, 300)} needs approval (${request.id}).`;
    default:
      return request.question;
  }
}

function describeWait(mission: Mission, seat: Seat): Standing | undefined {
  const { wait } = seat;
  const { spent, spec } = mission;
  if (wait?.kind === 'budget') {
    const used = `${formatUsd(spent.microUsd)} of ${formatUsd(spec.budget.microUsd)} and ${spent.tokens} of ${spec.budget.tokens} tokens`;
    const next = `${formatUsd(wait.quote.least.microUsd)} and ${wait.quote.least.tokens} tokens`;
    const reason = `The budget cannot cover the next call: ${used} are spent, the call may take ${next}, and a tenth is kept for the final verification. Raise the budget to go on.`;
    return { status: 'waiting', waitingFor: 'budget', reason };
  }
  if (wait?.kind === 'provider') {
    const then =
      wait.until === undefined
        ? 'Resume the mission once that is cured.'
        : `It tries again at ${new Date(wait.until).toISOString()}.`;
    return { status: 'waiting', waitingFor: 'provider', reason: `${wait.reason} ${then}` };
  }
  if (wait?.kind !== 'prompt' || !hasMove(mission, seat)) return undefined;
  const reason = `The turn of ${seat.task ?? seat.agent} was aborted. Write to it, or resume the mission.`;
  return { status: 'waiting', waitingFor: 'person', reason };
}

/** Derived from the state and never stored, so that it cannot disagree with it. */
export function standingOf(mission: Mission): Standing {
  if (mission.ended) return { status: mission.ended.outcome, reason: mission.ended.reason };
  if (mission.stopping) return { status: 'running', reason: `Stopping. ${mission.stopping.reason}` };
  if (mission.pausedAt !== undefined)
    return { status: 'paused', reason: mission.pauseReason ?? 'Paused by a person.' };

  const jobs = [...mission.jobs.values()];
  const needs = [
    ...mission.requests.values().map(describeRequest),
    ...new Set(jobs.flatMap((job) => job.stalled ?? [])),
  ];
  if (needs.length > 0) return { status: 'waiting', waitingFor: 'person', reason: needs.join(' ') };

  const seats = openSeats(mission);
  // A loan that is out may come back and end a wait for funds.
  const moving = jobs.length > 0 || mission.loans.size > 0 || seats.some(hasWork);
  const wait = moving ? undefined : seats.map((seat) => describeWait(mission, seat)).find(Boolean);
  if (wait) return wait;
  if (mission.sleep && !moving) {
    const { until, reason } = mission.sleep;
    return {
      status: 'sleeping',
      reason: `${reason} (until ${until === null ? 'a message or an event' : new Date(until).toISOString()})`,
    };
  }
  const planning = mission.spec.team.runtime && mission.tasks.size === 0 && mission.delivery === undefined;
  return { status: planning ? 'planning' : 'running', reason: null };
}

const NAMED_TASKS = 30;

export function describeProgress(mission: Mission): string {
  const { status, reason } = standingOf(mission);
  const groups = (['done', 'verifying', 'producing', 'pending', 'blocked', 'failed'] as const).flatMap(
    (state) => {
      const ids = tasksIn(mission, state).map((task) => task.id);
      return ids.length > 0
        ? [`${state}: ${ids.length > NAMED_TASKS ? `${ids.length} of them` : ids.join(', ')}`]
        : [];
    },
  );
  return [`The mission is ${status}.`, reason, groups.length > 0 && `Tasks ${groups.join('; ')}.`]
    .filter(Boolean)
    .join(' ');
}
