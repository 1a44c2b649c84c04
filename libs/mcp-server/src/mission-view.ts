import { z } from 'zod';
import { describeRequest, hasEnded, needsPerson, progressOf, type Mission } from '#client';

export const missionId = z.string().min(1).max(100).describe('The id that start_mission gave.');

export const idempotencyKey = z
  .string()
  .min(1)
  .max(200)
  .optional()
  .describe('Any unique text. With it, repeating this call has no second effect.');

const SHOWN_TASKS = 50;

function nextFor(mission: Mission): string {
  const { status, requests, waitingFor, result } = mission;
  if (hasEnded(mission))
    return result ? 'Call collect_result.' : 'It has ended with no result. Tell your user why.';
  if (status === 'paused') return 'It goes on when control_mission resumes it.';
  if (requests.some((request) => !needsPerson(request)))
    return 'Call answer_request. If you do not know what your user wants, ask them first.';
  if (requests.length > 0)
    return `Ask your user to approve or reject it, in the console or with \`musterlog approve ${mission.id}\`. Then call follow_mission with throughWaits.`;
  if (waitingFor === 'budget') return 'Ask your user whether to raise the budget, with set_budget.';
  if (waitingFor) return 'Tell your user what it waits for. control_mission resumes it.';
  return 'Call follow_mission to wait for more.';
}

/** What a calling model needs to decide its next step, and no more. */
export function viewOf(mission: Mission): Record<string, unknown> {
  const { id, status, reason, tasks, requests, usage, budget } = mission;
  return {
    ...{ mission: id, status, reason, ended: hasEnded(mission), progress: progressOf(mission) },
    tasks: tasks
      .slice(0, SHOWN_TASKS)
      .map(({ id, title, state, attempts }) => ({ id, title, state, attempts })),
    requests: requests.map((request) => ({
      ...{ id: request.id, kind: request.kind },
      text: describeRequest(request),
      ...(request.action && { action: request.action }),
      needsPerson: needsPerson(request),
    })),
    spent: { usd: usage.usd, tokens: budget.spentTokens },
    budget: { usd: budget.usd, tokens: budget.tokens },
    next: nextFor(mission),
  };
}
