import { formatUsd } from '../../budget/amount.js';
import type { OfType } from '../../log/decider.js';
import { parseInput } from '../../log/parse-input.js';
import { refuse } from '../../log/refusal.js';
import { BOUNDS } from '../../team/limits.js';
import type { PersonCommand } from '../commands.js';
import type { SettingChanges } from '../events.js';
import { committed } from '../loans.js';
import { nextId, openReview, openSeat, openSeats } from '../lookups.js';
import { budgetOf, deadlineOf, definedOnly, settingsSchema } from '../mission-spec.js';
import { requireText, type MissionDecision } from './decision.js';

import { prompt } from './messaging.js';
import { voidReview } from './reviews.js';
import { WEBHOOK_CHANNEL } from '../../webhooks/webhooks.js';

/** An open mission always has a Leader: from its start, after a change of lead, and when it is taken up again. */
export function seatLeader(decision: MissionDecision): void {
  const { state } = decision;
  if (openSeat(state, state.leader)) return;
  const thread = nextId(state, 'thread');
  decision.emit({
    type: 'threadAdmitted',
    admission: { thread, role: 'leader', agent: state.spec.team.lead, snapshot: state.snapshot },
  });
}

export function changeSettings(
  decision: MissionDecision,
  command: OfType<PersonCommand, 'changeSettings'>,
): void {
  const { state, context } = decision;
  const settings = parseInput(settingsSchema, command.settings);
  const { criteria, qualitySignals, limits, reportEverySeconds } = settings;
  const budget =
    (settings.budgetUsd ?? settings.budgetTokens) === undefined
      ? undefined
      : budgetOf(settings, state.spec.budget);
  const out = committed(state);
  const lowered = (unit: 'microUsd' | 'tokens'): boolean =>
    budget !== undefined && budget[unit] < Math.min(out[unit], state.spec.budget[unit]);
  if (lowered('microUsd') || lowered('tokens')) {
    refuse(
      'conflict',
      `${formatUsd(out.microUsd)} and ${out.tokens} tokens are already spent or lent. The cap cannot be lower.`,
    );
  }
  const total = new Set([
    ...(criteria ?? []),
    ...state.criteria.filter(({ source }) => source === 'plan').map(({ text }) => text),
  ]);
  if (total.size > BOUNDS.criteria)
    refuse('limit', `With the plan's, that makes ${total.size} criteria; the limit is ${BOUNDS.criteria}.`);

  const deadline = deadlineOf(settings, context.now);
  if (deadline !== undefined && deadline <= context.now)
    refuse('invalid', 'The end date has passed already.');

  const all: SettingChanges = {
    criteria,
    qualitySignals,
    limits: limits && definedOnly(limits),
    reportEverySeconds,
    budget,
    deadline,
  };
  const changes = definedOnly(all);
  if (Object.keys(changes).length === 0) refuse('invalid', 'Name at least one setting to change.');
  decision.emit({ type: 'settingsChanged', changes });
  // A verdict is bound to the revision of the criteria that its Verifier was given.
  const review = openReview(decision.state, decision.state.delivery);
  if (review && review.revision !== decision.state.criteriaRevision) voidReview(decision, review.id);
}

export function signal(decision: MissionDecision, { name, data }: OfType<PersonCommand, 'signal'>): void {
  requireText(name, "event's name", 200);
  seatLeader(decision);
  const { state } = decision;
  if (decision.context.actor.channel === WEBHOOK_CHANNEL && !state.exposed)
    decision.emit({ type: 'outsideTextRead' });
  // It travels as a message, so that it is kept, and reaches the Leader once, asleep or awake.
  if (state.sleep) decision.emit({ type: 'missionWoke', reason: `The event "${name}" arrived.` });
  prompt(decision, { type: 'prompt', to: 'leader', text: `Event "${name}"${data ? `: ${data}` : ''}` });
}

export function pause(decision: MissionDecision): void {
  if (decision.state.pausedAt === undefined) decision.emit({ type: 'missionPaused' });
}

/** Ends a pause, or else a sleep, and tries again whatever waits for an outside cure. */
export function resume(decision: MissionDecision): void {
  const { state } = decision;
  if (state.pausedAt !== undefined) decision.emit({ type: 'missionResumed' });
  else if (state.sleep) decision.emit({ type: 'missionWoke', reason: 'A person woke the mission.' });
  for (const job of state.jobs.values())
    if (job.stalled !== undefined) decision.emit({ type: 'jobResumed', job: job.id });
  for (const { thread, wait } of openSeats(decision.state)) {
    if (wait?.kind === 'provider' || wait?.kind === 'prompt')
      decision.emit({ type: 'threadResumed', thread });
  }
}
