import { BOUNDS } from '../../team/limits.js';
import { alarmsOf, DAY_MS } from '../alarms.js';
import { offerFor, openingLoan } from '../loans.js';
import { hasWork, openReview, openSeat, openSeats, tasksIn } from '../lookups.js';
import { describeProgress } from '../status.js';
import { hasMove } from '../whose-move.js';
import { markStuck } from './attempts.js';
import { isGroundKnown } from './baseline.js';
import type { MissionDecision } from './decision.js';
import { abortTurn } from './dismiss.js';
import { endMission, requestStop } from './endings.js';
import { handleFault } from './faults.js';
import { advanceReview, voidReview } from './reviews.js';
import { followDependencies, reachCheckpoint, startReadyTasks } from './scheduling.js';
import { seatLeader } from './steering.js';
import { followProtocol } from './follow-protocol.js';
import { askPersonas } from './polling.js';
import { releaseEvents } from './world.js';

/** A wake-up counts as late past this. */
const ON_TIME_MS = 2000;

function timeOutRound(decision: MissionDecision): void {
  const seconds = decision.state.spec.team.limits.roundTimeoutSeconds ?? 0;
  decision.emit({ type: 'roundTimedOut' });
  for (const task of tasksIn(decision.state, 'producing', 'verifying')) {
    voidReview(decision, task.review);
    abortTurn(decision, task.thread);
    markStuck(decision, task.id, {
      cause: 'timeout',
      reason: `The round passed its limit of ${seconds} seconds.`,
    });
  }
}

function followClock(decision: MissionDecision): void {
  const { state, context } = decision;
  const { now } = context;
  const { wake = Infinity, roundTimeout = Infinity, report = Infinity, renewal = Infinity } = alarmsOf(state);
  if (now >= renewal) decision.emit({ type: 'budgetRenewed', since: now - ((now - renewal) % DAY_MS) });
  if (now >= wake) {
    const lateMs = now - wake > ON_TIME_MS ? now - wake : undefined;
    const reason = `The time that you asked for has come${lateMs ? `, and this wake-up is ${Math.round(lateMs / 1000)} seconds late` : ''}.`;
    decision.emit({ type: 'missionWoke', reason, lateMs });
  }
  releaseEvents(decision);
  if (now >= roundTimeout) timeOutRound(decision);
  if (now >= report)
    decision.emit({ type: 'reportIssued', kind: 'progress', text: describeProgress(decision.state) });
}

function advanceReviews(decision: MissionDecision): void {
  for (const id of decision.state.reviews.keys()) {
    const review = openReview(decision.state, id);
    if (review) advanceReview(decision, review);
  }
}

function endWaits(decision: MissionDecision): void {
  for (const seat of openSeats(decision.state)) {
    const { thread, wait, reportedTurn } = seat;
    const total = wait?.kind === 'budget' ? offerFor(decision.state, seat, wait.quote) : undefined;
    // The loan comes with the wake-up, so that the same funds wake nobody else.
    if (total) decision.emit({ type: 'loanGranted', thread, turn: reportedTurn + 1, total });
    const recovered = wait?.kind === 'provider' && decision.context.now >= (wait.until ?? Infinity);
    if (total ?? recovered) decision.emit({ type: 'threadResumed', thread });
  }
}

/** Threads that start together would otherwise queue to borrow, with a commit each. */
function lendToNewThreads(decision: MissionDecision): void {
  for (const { admission } of decision.events.filter((event) => event.type === 'threadAdmitted')) {
    const seat = openSeat(decision.state, admission.thread);
    const total = seat && openingLoan(decision.state, seat);
    if (total) decision.emit({ type: 'loanGranted', thread: admission.thread, turn: 1, total });
  }
}

/** Nothing stalls in silence: an idle agent whose move it is gets a reminder, and in the end loses the move. */
function remindIdleAgents(decision: MissionDecision): void {
  for (const { thread } of openSeats(decision.state)) {
    const seat = openSeat(decision.state, thread);
    if (!seat || hasWork(seat) || seat.wait || !hasMove(decision.state, seat)) continue;
    if (seat.reminders < BOUNDS.reminders) decision.emit({ type: 'threadReminded', thread });
    else
      handleFault(
        decision,
        seat,
        'fault',
        `It stopped ${BOUNDS.reminders + 1} times in a row without using a tool to hand in its part.`,
      );
  }
}

/** A team that works on a repository by default plans with the baseline in hand. */
function startLeading(decision: MissionDecision): void {
  const { leader, spec } = decision.state;
  const worker = spec.team.runtime ? spec.team.defaultWorker : spec.team.lead;
  if (leader !== undefined || isGroundKnown(decision, worker)) seatLeader(decision);
}

const RULES = [
  startLeading,
  followClock,
  advanceReviews,
  followProtocol,
  followDependencies,
  startReadyTasks,
  reachCheckpoint,
  askPersonas,
  endWaits,
  remindIdleAgents,
];

/** The Team Engine: after every command, makes each move that needs no model and no person. */
export function advance(decision: MissionDecision): void {
  const running = (): boolean => !decision.state.ended && !decision.state.stopping;
  if (running() && decision.context.now >= (decision.state.spec.deadline ?? Infinity)) {
    requestStop(decision, 'stopped', 'Its time is up: it reached the run time or end date that was set.');
  }
  for (let settled = -1; settled !== decision.events.length;) {
    settled = decision.events.length;
    for (const rule of RULES) if (running() && decision.state.pausedAt === undefined) rule(decision);
  }
  if (running() && decision.state.pausedAt === undefined) lendToNewThreads(decision);
  const { stopping, seats } = decision.state;
  if (stopping && seats.values().every((seat) => seat.status === 'closed'))
    endMission(decision, stopping.outcome, stopping.reason);
}
