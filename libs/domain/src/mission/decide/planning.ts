import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { AgentCommand } from '../commands.js';
import type { Plan } from '../plan.js';
import type { Mission } from '../state.js';
import { actingSeat, requireNewCycle, requireRead, type MissionDecision } from './decision.js';
import { killThread } from './dismiss.js';
import { openRequest, withdrawRequests } from './requests.js';
import { voidReview } from './reviews.js';
import { validatePlan } from './validate-plan.js';
import { unfinishedTasks } from '../lookups.js';
import { stageOf } from '../../protocols/index.js';
import { cancelTask } from './leading.js';
import { cancelWaitingCases } from './endings.js';

/** Otherwise a Leader could pass by striking out the criterion that its deliverable failed. */
function dropsFailedCriterion(mission: Mission, plan: Plan): boolean {
  const findings = [...mission.reviews.values()].flatMap(({ panel }) =>
    panel.flatMap(({ verdict }) => verdict?.findings ?? []),
  );
  return mission.criteria.some(
    ({ id, text, source }) =>
      source === 'plan' &&
      plan.criteria.length > 0 &&
      !plan.criteria.includes(text) &&
      findings.some((finding) => finding.criterion === id && !finding.met),
  );
}

function needsApproval(mission: Mission, plan: Plan): boolean {
  const { approvePlans, untilStopped, team } = mission.spec;
  if (approvePlans || team.planApproval === 'never') return false;
  if (plan.specialists.length > 0 || dropsFailedCriterion(mission, plan)) return true;
  if (untilStopped && mission.planApproved) return false;
  return (
    team.planApproval === 'always' ||
    plan.tasks.length > 1 ||
    (plan.protocol?.definition.stages.length ?? 0) > 1
  );
}

export function acceptPlan(decision: MissionDecision, plan: Plan): void {
  // A batch that is planned again takes the place of the one under way.
  if (plan.batch) cancelWaitingCases(decision);
  const replaced = plan.batch
    ? unfinishedTasks(decision.state).filter(({ id }) => stageOf(decision.state, id))
    : [];
  for (const task of replaced) cancelTask(decision, task, 'its batch was planned again');
  for (const definition of plan.tasks) {
    const old = decision.state.tasks.get(definition.id);
    if (!old) continue;
    voidReview(decision, old.review);
    withdrawRequests(decision, (request) => request.kind === 'escalation' && request.task === old.id);
    // The same Worker goes on from where it is, unless the ground under the task has changed.
    const redone = plan.tasks.some(({ id }) => definition.dependsOn.includes(id));
    if (redone || old.worker !== definition.worker || old.dependsOn.join() !== definition.dependsOn.join()) {
      killThread(decision, old.thread, 'its task was changed');
    }
  }
  decision.emit({ type: 'planAccepted', round: decision.state.tally.rounds + 1, plan });
}

export function submitPlan(decision: MissionDecision, command: OfType<AgentCommand, 'submitPlan'>): void {
  requireRead(actingSeat(decision, 'leader'), command.seen);
  const { state } = decision;
  if (!state.spec.team.runtime) refuse('forbidden', 'You work alone. Do the work, then call finish_mission.');
  requireNewCycle(state);
  const { maxRounds } = state.spec.team.limits;
  if (state.tally.rounds >= maxRounds) {
    refuse(
      'limit',
      `All ${maxRounds} rounds of planning are used. Finish with what is verified, ask the user for more rounds, or call fail_mission.`,
    );
  }
  const plan = validatePlan(state, command.plan, command.rates, command.cases);
  withdrawRequests(decision, (request) => request.kind === 'plan');
  // The deliverable must not pass, and end the mission, while a person reads the plan that replaces it.
  voidReview(decision, state.delivery);
  if (needsApproval(state, plan)) openRequest(decision, { kind: 'plan', plan });
  else acceptPlan(decision, plan);
}
