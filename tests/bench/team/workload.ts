// `team-8`: a plan; 8 tasks at once, each a Worker with 5 tool steps and a hand-in, then a Verifier with 1 tool step
// and a verdict; a merge; and a final Verifier. One script answers every contestant.
import { call, type ScriptedRequest } from '#scripted-model';
import { calls, finish, plan, submit, task, use, verdict } from '../../e2e/rig/scripts.ts';
import { NOTES } from '../peers/brief.ts';

export interface Workload {
  tasks: number;
  steps: number;
  tool: 'read_whiteboard' | 'read_file';
  delayMs: number;
}

export const TEAM_8: Workload = { tasks: 8, steps: 5, tool: 'read_whiteboard', delayMs: 0 };
/** The goal of a mission whose Leader goes to sleep for a day. */
export const SLEEP = 'Sleep until tomorrow.';

export const callsOf = ({ tasks, steps }: Workload) => 1 + tasks * (steps + 1 + 2) + 1 + 2;
export const idealMsOf = (workload: Workload) => callsOf({ ...workload, tasks: 1 }) * workload.delayMs;

function lead(request: ScriptedRequest, { tasks, tool }: Workload) {
  if (request.firstMessage.includes(SLEEP)) return use('sleep', { seconds: 86_400, reason: 'As told.' });
  if (request.step > 1) throw new Error(`The Leader was told: ${request.latest}`);
  if (request.step > 0) return finish();
  const planned = plan(...Array.from({ length: tasks }, (_, index) => task(`t${index + 1}`)));
  // A peer's tool returns a constant. Musterlog has no such tool, so its Workers read a note that comes with the plan.
  return tool === 'read_whiteboard' && request.tools.includes('write_whiteboard')
    ? calls(call('write_whiteboard', { name: 'notes', text: NOTES }), ...planned.calls)
    : planned;
}

export function replyTo(request: ScriptedRequest, workload: Workload) {
  const { role, step, messages } = request;
  const last = messages.at(-1)!;
  if (role === 'leader') return lead(request, workload);
  if (role === 'verifier') return step === 0 ? use('read_submission') : verdict(request);
  if (step > 0 && !last.text.includes(NOTES.trim())) throw new Error(`A tool gave: ${last.text}`);
  if (step === workload.steps) return submit();
  // The tools ignore `step`. Without it, Musterlog would take the same call five times for a loop.
  return use(
    workload.tool,
    workload.tool === 'read_file' ? { path: 'notes.txt', step } : { name: 'notes', step },
  );
}
