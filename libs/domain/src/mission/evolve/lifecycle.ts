import { NOTHING } from '../../budget/amount.js';
import { known, type CommitContext, type OfType } from '../../log/decider.js';
import type { LifecycleEvent, SettingChanges } from '../events.js';
import { openSeats, reviewOf, taskOf } from '../lookups.js';
import type { MissionSpec } from '../mission-spec.js';
import type { Mission, Tally } from '../state.js';
import { setCriteria } from './criteria.js';
import type { Evolvers } from './evolvers.js';
import { joinTeam } from './members.js';
import { notify } from './notify.js';
import { missionCopied } from '../../copy/evolve-copy.js';

const freshTally = (): Tally => ({
  rounds: 0,
  deliveries: 0,
  idleCheckpoints: 0,
  spawns: 0,
  messages: 0,
  sleeps: 0,
});

export function startedMission(spec: MissionSpec, { id, version, now, actor }: CommitContext): Mission {
  const mission: Mission = {
    id,
    version,
    startedAt: now,
    user: actor.onBehalfOf ?? actor.id,
    spec,
    former: [],
    replaced: [],
    criteria: [],
    criteriaRevision: 0,
    snapshot: spec.snapshot,
    lineage: new Map(),
    merges: new Map(),
    tasks: new Map(),
    seats: new Map(),
    reviews: new Map(),
    requests: new Map(),
    jobs: new Map(),
    polls: new Map(),
    messages: [],
    criteriaMet: [],
    cycle: 1,
    betweenCycles: false,
    planApproved: false,
    tally: freshTally(),
    minted: { thread: 0, review: 0, request: 0, message: 0, criterion: 0, conflict: 0, event: 0, poll: 0 },
    spent: NOTHING,
    budgetSince: now,
    loans: new Map(),
    firstLoans: new Map(),
    provenModels: [],
    lastReportAt: now,
  };
  setCriteria(mission, 'user', spec.criteria);
  return mission;
}

function changeSettings(mission: Mission, { limits, ...changes }: SettingChanges): void {
  Object.assign(mission.spec, changes);
  Object.assign(mission.spec.team.limits, limits);
  if (changes.criteria) setCriteria(mission, 'user', changes.criteria);
  if (changes.criteria ?? changes.qualitySignals) {
    mission.betweenCycles = false;
    for (const { thread } of openSeats(mission)) {
      const leads = thread === mission.leader;
      if (leads || changes.qualitySignals) notify(mission, thread, { kind: 'settingsChanged' }, leads);
    }
  }
}

function closeRequest(
  mission: Mission,
  event: OfType<LifecycleEvent, 'requestClosed'>,
  { actor }: CommitContext,
): void {
  const request = known(mission.requests.get(event.request), event.request);
  mission.requests.delete(request.id);
  if (event.answer === 'withdrawn') return;
  const approved = event.answer === 'approved';
  if (request.kind === 'plan') {
    if (approved) mission.planApproved = true;
    else notify(mission, mission.leader, { kind: 'planReturned', comment: event.text });
  } else if (request.kind !== 'action') {
    if (request.kind === 'escalation') {
      // A person's word gives the work a fresh allowance of tries.
      mission.tally.idleCheckpoints = 0;
      if (request.task !== undefined)
        Object.assign(taskOf(mission, request.task), { decisions: 0, loops: 0 });
    }
    const text = `In answer to "${request.question}":\n${event.text ?? ''}`;
    const message = { id: request.id, from: actor, to: 'leader', thread: mission.leader ?? '', text };
    mission.messages.push({ ...message, answer: event.text ?? '' });
    mission.betweenCycles = false;
    notify(mission, mission.leader, { kind: 'message', message });
  } else if ('review' in request) {
    reviewOf(mission, request.review).clearance = approved ? 'granted' : 'refused';
  } else {
    notify(mission, request.thread, { kind: 'ruling', call: request.call, approved, comment: event.text });
  }
}

/** Forgets the finished cycle, so that the state of a months-long mission stays small. */
function startCycle(mission: Mission): void {
  mission.cycle += 1;
  mission.betweenCycles = true;
  mission.tally = freshTally();
  mission.delivery = undefined;
  mission.criteriaMet = [];
  mission.protocol = undefined;
  const notices = [...mission.seats.values()].flatMap((seat) => seat.notices);
  for (const [id, poll] of mission.polls)
    if (poll.closed && !notices.some((notice) => 'poll' in notice && notice.poll === id))
      mission.polls.delete(id);
  const unread = new Set(notices.flatMap((notice) => (notice.kind === 'message' ? notice.message.id : [])));
  mission.messages = mission.messages.filter(({ id, from }) => from.kind !== 'agent' || unread.has(id));
  for (const finished of [mission.tasks, mission.reviews, mission.merges, mission.lineage]) finished.clear();
  for (const [id, seat] of mission.seats) if (seat.status === 'closed') mission.seats.delete(id);
  notify(mission, mission.leader, { kind: 'published' });
}

/** A thread that was retired during the pause is told too, since it cannot close until its turn is over. */
function endPause(mission: Mission): void {
  Object.assign(mission, { pausedAt: undefined, pauseReason: undefined });
  for (const { status, notices } of mission.seats.values()) {
    if (status === 'open' || status === 'retired')
      notices.push({ kind: 'resume', version: mission.version, wakes: false });
  }
}

export const lifecycleEvolvers: Evolvers<Exclude<LifecycleEvent, { type: 'missionStarted' }>> = {
  settingsChanged: (mission, { changes }) => changeSettings(mission, changes),
  leadChanged(mission, { agent }) {
    mission.spec.team.lead = agent;
  },
  outsideTextRead(mission) {
    mission.exposed = true;
  },
  memberJoined: (mission, event) => joinTeam(mission, event),
  missionPaused(mission, _event, { now }) {
    mission.pausedAt = now;
    for (const { thread } of openSeats(mission)) notify(mission, thread, { kind: 'pause' }, false);
  },
  missionResumed(mission, _event, { now }) {
    mission.dormant = undefined;
    // A round's clock stands still during a pause.
    if (mission.round)
      mission.round.startedAt += now - Math.max(mission.pausedAt ?? now, mission.round.startedAt);
    endPause(mission);
  },
  sleepStarted(mission, { until, reason }) {
    mission.sleep = { until, reason };
    mission.tally.sleeps += 1;
    mission.betweenCycles = false;
  },
  missionWoke(mission, { reason }) {
    mission.sleep = undefined;
    notify(mission, mission.leader, { kind: 'woke', reason });
  },
  budgetRenewed(mission, { since }) {
    mission.spent = NOTHING;
    mission.budgetSince = since;
  },
  reportIssued(mission, { kind }, { now }) {
    if (kind === 'progress') mission.lastReportAt = now;
  },
  requestOpened(mission, { request }) {
    mission.minted.request += 1;
    mission.requests.set(request.id, request);
  },
  requestClosed: closeRequest,
  missionCopied,
  resultPublished(mission, { result }) {
    if (!result.unchanged) mission.results = (mission.results ?? 0) + 1;
    Object.assign(mission, { result, snapshot: result.snapshot });
    if (mission.spec.untilStopped) startCycle(mission);
  },
  stopRequested(mission, { outcome, reason }) {
    mission.stopping = { outcome, reason };
    mission.jobs.clear();
  },
  missionEnded(mission, { outcome, reason }) {
    if (mission.pausedAt !== undefined) endPause(mission);
    Object.assign(mission, { stopping: undefined, sleep: undefined, round: undefined });
    mission.ended = { outcome, reason };
  },
  missionReopened(mission, _event, { now }) {
    // The deliverable of a failed mission stays, for a person to pass.
    if (mission.ended?.outcome !== 'failed') mission.delivery = undefined;
    Object.assign(mission, { ended: undefined, dormant: undefined, lastReportAt: now, tally: freshTally() });
    if (mission.protocol) mission.protocol.closed = true;
    if ((mission.spec.deadline ?? Infinity) <= now) mission.spec.deadline = null;
  },
};
