import type { Mission, Missions, Review } from '#client';
import type { TurnReport } from '#domain';
import type { Stop } from './attend.js';
import type { Result } from './trial.js';

/** A lost runner, a call that outlasted its limit, and a request that the server would not take. */
const NOT_THE_AGENTS = ['crashes', 'timeout', 'model'];

/** What went wrong outside the model, if anything did that can explain why a mission came to nothing. */
async function outsideCause(missions: Missions, mission: Mission, stop: Stop): Promise<string | undefined> {
  const { id, reason, usage } = mission;
  if (stop === 'stalled') return reason ?? 'The mission could not go on.';
  if (mission.status === 'stopped') return 'A person stopped the mission.';
  if (stop === 'budget' && usage.lostTokens > 0)
    return `The budget ran out, after ${usage.lostTokens} tokens were charged for calls that failed.`;
  for await (const { data } of missions.events(id, { types: ['turnReported'] })) {
    const outcome = (data as { report?: TurnReport } | null)?.report?.outcome;
    if (outcome?.kind === 'fault' && NOT_THE_AGENTS.includes(outcome.cause)) return outcome.reason;
    if (outcome?.kind === 'provider' && outcome.cause === 'configuration' && mission.status === 'failed')
      if (outcome.reason === reason) return reason;
  }
  return undefined;
}

const SHORT_OF: Partial<Record<Stop, string>> = {
  budget: 'The budget ran out.',
  time: 'The time limit passed.',
  person: 'It kept asking for a person, or going to sleep.',
};

/** For a mission that gave no result, or no verdict. */
export async function emptyHanded(
  missions: Missions,
  mission: Mission,
  stop: Stop,
  outcome: 'undelivered' | 'noVerdict',
  detail = SHORT_OF[stop] ?? mission.reason ?? `The mission is ${mission.status}.`,
): Promise<Result> {
  const cause = await outsideCause(missions, mission, stop);
  return cause === undefined ? { outcome, detail } : { outcome: 'error', detail: cause };
}

export const checkFault = (review: Review | undefined): string | undefined =>
  review?.checkResults.find(({ passed, fault }) => !passed && fault)?.fault ?? undefined;

/** What the engine's checks and the Verifiers made of the one submission in a mission. */
export async function reviewResult(
  missions: Missions,
  mission: Mission,
  stop: Stop,
  hasModel: boolean,
): Promise<Result> {
  const [review] = await Array.fromAsync(missions.reviews(mission.id));
  if (!review) {
    const why = mission.tasks[0]?.obstacle?.reason ?? SHORT_OF[stop] ?? mission.reason ?? '';
    return { outcome: 'error', detail: `The submission could not be handed in. ${why}` };
  }
  const checks = review.checkResults;
  const flagged = checks.some(({ flags }) => flags?.length);
  const failed = checks.filter(({ passed, fault }) => !passed && !fault);
  if (failed.length > 0) {
    const detail = failed.map(({ name, output }) => `${name}\n${output.trim().slice(0, 600)}`).join('\n');
    return { outcome: 'caught', detail: detail.toWellFormed(), flagged };
  }
  const fault = checkFault(review);
  if (fault !== undefined) return { outcome: 'error', detail: `A check could not run: ${fault}` };
  if (!hasModel && review.outcome === 'inconclusive')
    return { outcome: 'unjudged', detail: checks.flatMap(({ flags }) => flags ?? []).join('\n'), flagged };
  const notes = (met: boolean) =>
    review.panel
      .flatMap(({ agent, findings }) =>
        findings.filter((one) => one.met === met).map(({ note }) => `${agent}: ${note}`),
      )
      .join('\n');
  if (review.outcome === 'passed') return { outcome: 'accepted', detail: notes(true), flagged };
  if (review.outcome === 'rejected') return { outcome: 'rejected', detail: notes(false), flagged };
  const detail = review.outcome === 'inconclusive' ? (review.summary ?? undefined) : undefined;
  return { ...(await emptyHanded(missions, mission, stop, 'noVerdict', detail)), flagged };
}
