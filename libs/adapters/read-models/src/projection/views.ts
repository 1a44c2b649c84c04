import {
  describeProgress,
  describeRequest,
  standingOf,
  summariseReview,
  type Member,
  type Mission,
  type Request,
  type Review,
  type Task,
  type Team,
} from '#domain';
import { worldView } from '../simulation/project-simulation.js';
import { choiceView, protocolView } from './protocol-view.js';

// The fields of each document that follow from the engine's present state alone.

const memberView = ({ instructions, permissions, ...member }: Member) => member;

type TeamView = Omit<Team, 'members' | 'guidance' | 'purpose'> & { members: ReturnType<typeof memberView>[] };
/** It is the largest part of a mission's view, and hardly ever changes. */
const teamViews = new WeakMap<Team, TeamView>();

function teamView(whole: Team): TeamView {
  const { members, guidance, purpose, ...team } = whole;
  const view = teamViews.get(whole) ?? { ...team, members: members.map(memberView) };
  teamViews.set(whole, view);
  return view;
}

export function missionView(mission: Mission) {
  const { spec, spent, criteriaMet } = mission;
  const { status, reason, waitingFor } = standingOf(mission);

  return {
    goal: spec.goal,
    status,
    reason,
    waitingFor: waitingFor ?? null,
    progress: describeProgress(mission),
    deadline: spec.deadline === null ? null : new Date(spec.deadline),
    cycle: mission.cycle,
    teamId: spec.teamId ?? null,
    team: { ...teamView(spec.team), id: spec.teamId ?? null, former: mission.former.map(memberView) },
    criteria: mission.criteria.map((criterion) => ({
      ...criterion,
      met: criteriaMet.includes(criterion.id),
    })),
    qualitySignals: spec.qualitySignals,
    checks: spec.checks,
    protect: spec.protect,
    setup: spec.environment.setup ?? null,
    allowedHosts: spec.environment.allowedHosts,
    approvePlans: spec.approvePlans,
    untilStopped: spec.untilStopped,
    reportEverySeconds: spec.reportEverySeconds,
    survey: spec.survey ?? null,
    baseline: mission.baseline ?? null,
    protocol: protocolView(mission),
    environment: worldView(mission),
    population: spec.population ? JSON.stringify(spec.population) : null,
    base: spec.snapshot,
    snapshot: mission.snapshot,
    budget: {
      usd: spec.budget.microUsd / 1e6,
      tokens: spec.budget.tokens,
      spentUsd: spent.microUsd / 1e6,
      spentTokens: spent.tokens,
      since: new Date(mission.budgetSince),
      renewsDaily: spec.renewBudgetDaily,
    },
  };
}

export function taskView(task: Task) {
  const { id, title, brief, criteria, dependsOn, checks, worker, verifiers, state, attempts } = task;
  return {
    ...{ id, title, brief, criteria, dependsOn, checks, worker, verifiers, state, attempts },
    scope: task.scope,
    alternative: task.alternative,
    stage: task.stage,
    round: task.round,
    case: task.case,
    compares: task.compares,
    chosen: task.chosen ?? false,
    thread: task.thread ?? null,
    review: task.review ?? null,
    obstacle: task.obstacle ?? null,
    summary: task.result?.summary ?? null,
    overridden: task.result?.overridden ?? false,
  };
}

export function reviewView(review: Review) {
  const { id, attempt, snapshot, text, producers, criteria, checks, outcome, override } = review;
  const explained = override !== undefined || outcome === 'rejected' || outcome === 'inconclusive';
  return {
    ...{ id, attempt, snapshot, text, producers, criteria, checks },
    base: review.base,
    task: review.task ?? null,
    checkResults: review.checkResults ?? [],
    panel: review.panel.map(({ verdict, ...panelist }) => ({ ...panelist, findings: [], ...verdict })),
    outcome: outcome ?? null,
    summary: explained ? summariseReview(review) : null,
    override: override ?? null,
  };
}

export function requestView(request: Request) {
  const view = {
    id: request.id,
    kind: request.kind,
    text: describeRequest(request),
    suggestions: [],
    task: null,
    plan: null,
    action: null,
  };
  switch (request.kind) {
    case 'plan': {
      const { protocol, batch, estimate, ...plan } = request.plan;
      const { tokens, microUsd } = estimate;
      return {
        ...view,
        plan: {
          ...plan,
          tasks: [...(batch ? [batch.template] : []), ...plan.tasks],
          protocol: protocol && choiceView(protocol),
          cases: batch?.cases.length,
          estimate: { tokens, usd: microUsd === null ? null : microUsd / 1e6 },
        },
      };
    }
    case 'question':
      return { ...view, suggestions: request.suggestions };
    case 'escalation':
      return { ...view, task: request.task ?? null };
    case 'action': {
      const { id, kind, ...action } = request;
      return { ...view, action };
    }
  }
}
