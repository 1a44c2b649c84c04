import { sum } from '../../budget/amount.js';
import { known, type OfType } from '../../log/decider.js';
import type { Purpose, Role } from '../../thread/turn.js';
import type { SeatEvent } from '../events.js';
import { loanKey, memberOf, reviewOf, seatOf, taskOf, worksAlone, openSeats } from '../lookups.js';
import type { Admission, Mission } from '../state.js';
import type { Evolvers } from './evolvers.js';
import { notify } from './notify.js';

const PURPOSES: Record<Role, Purpose> = {
  leader: 'planning',
  worker: 'producing',
  verifier: 'verifying',
  helper: 'producing',
  consultant: 'producing',
};

function admit(mission: Mission, admission: Admission): void {
  const { thread, role, agent, snapshot, task, review } = admission;
  const parent = mission.seats.get(admission.parent ?? '');
  const spawned = role === 'helper' || role === 'consultant';
  mission.minted.thread += 1;
  mission.seats.set(thread, {
    ...admission,
    status: 'open',
    depth: spawned ? (parent?.depth ?? 0) + 1 : 0,
    purpose: parent?.purpose ?? PURPOSES[worksAlone(mission, admission) ? 'worker' : role],
    notices: [],
    wokenAt: 0,
    settledAt: 0,
    reportedTurn: 0,
    readThrough: 0,
    reminders: 0,
    outages: 0,
  });
  if (role === 'leader') mission.leader = thread;
  if (role === 'verifier') {
    const panelist = reviewOf(mission, review).panel.find((candidate) => candidate.agent === agent);
    known(panelist, `the Verifier ${agent}`).thread = thread;
  }
  const { persona } = admission;
  if (persona) known(mission.polls.get(persona.poll), persona.poll).threads[persona.id] = thread;
  else if (spawned) {
    mission.tally.spawns += 1;
    const producers = task === undefined ? undefined : taskOf(mission, task).producers;
    if (producers && !producers.includes(agent)) producers.push(agent);
  }
  if (mission.pausedAt !== undefined) notify(mission, thread, { kind: 'pause' }, false);
  notify(mission, thread, { kind: 'brief', snapshot });
}

function recordTurn(mission: Mission, { thread, report }: OfType<SeatEvent, 'turnReported'>): void {
  const seat = seatOf(mission, thread);
  mission.spent = sum(mission.spent, report.spent);
  mission.loans.delete(loanKey(thread, report.turn));
  seat.reportedTurn = report.turn;
  seat.readThrough = report.readThrough;
  const { outcome } = report;
  const asked = seat.notices.some(
    (notice) =>
      notice.kind === 'message' &&
      notice.message.from.kind === 'person' &&
      notice.version <= report.readThrough,
  );
  if (asked && seat.role === 'leader' && outcome.kind === 'yielded' && outcome.text.trim() !== '')
    mission.reply = { id: loanKey(thread, report.turn), text: outcome.text };
  seat.notices = seat.notices.filter((notice) => notice.version > report.readThrough);
  if (!report.due) seat.settledAt = report.syncedThrough;
  if (!report.answered) return;
  seat.outages = 0;
  const { model } = memberOf(mission, seat.agent);
  if (!mission.provenModels.includes(model)) mission.provenModels.push(model);
}

export const seatEvolvers: Evolvers<SeatEvent> = {
  threadAdmitted: (mission, { admission }) => admit(mission, admission),
  loanGranted(mission, { thread, turn, total }) {
    mission.loans.set(loanKey(thread, turn), total);
    const { model } = memberOf(mission, seatOf(mission, thread).agent);
    if (!mission.firstLoans.has(model)) mission.firstLoans.set(model, total);
  },
  turnReported: recordTurn,
  threadReminded(mission, { thread }) {
    seatOf(mission, thread).reminders += 1;
    notify(mission, thread, { kind: 'reminder' });
  },
  threadWaiting(mission, { thread, wait }) {
    const seat = seatOf(mission, thread);
    seat.wait = wait;
    if (
      wait.kind === 'prompt' ||
      (wait.kind === 'provider' && !openSeats(mission).some(({ outages }) => outages > 0))
    )
      mission.setbacks = (mission.setbacks ?? 0) + 1;
    if (wait.kind === 'provider') seat.outages += 1;
  },
  threadResumed(mission, { thread }) {
    notify(mission, thread, {
      kind: seatOf(mission, thread).wait?.kind === 'prompt' ? 'reminder' : 'proceed',
    });
  },
  messageSent(mission, { message, wakes }) {
    mission.minted.message += 1;
    mission.messages.push(message);
    if (message.from.kind === 'agent') mission.tally.messages += 1;
    else mission.betweenCycles = false;
    notify(mission, message.thread, { kind: 'message', message }, wakes);
  },
  messageBounced(mission, { message: id }) {
    const message = mission.messages.find((sent) => sent.id === id);
    if (message) notify(mission, message.from.thread, { kind: 'bounced', message }, false);
  },
  helperEnded(mission, { thread, ok, text, snapshot }) {
    const { parent, agent } = seatOf(mission, thread);
    notify(mission, parent ?? mission.leader, { kind: 'helperEnded', thread, agent, ok, text, snapshot });
  },
  turnAbortRequested(mission, { thread }) {
    const seat = seatOf(mission, thread);
    if (seat.wait?.kind === 'approval') seat.wait = { kind: 'prompt' };
    notify(mission, thread, { kind: 'abort' }, false);
  },
  threadRetired(mission, { thread }) {
    Object.assign(seatOf(mission, thread), { status: 'retired', wait: undefined });
  },
  threadKilled(mission, { thread }) {
    const seat = seatOf(mission, thread);
    // Only messages still matter, to be returned. The rest may speak of tasks that a cycle will forget.
    seat.notices = seat.notices.filter(({ kind }) => kind === 'message');
    seat.notices.push({ kind: 'close', version: mission.version, wakes: false });
    Object.assign(seat, { status: 'killed', wait: undefined });
  },
  threadClosed(mission, { thread }) {
    const seat = seatOf(mission, thread);
    Object.assign(seat, { status: 'closed', notices: [] });
    // It may have been lent funds for a turn that it never had.
    mission.loans.delete(loanKey(thread, seat.reportedTurn + 1));
  },
};
