import { call, evidenceIds, type ScriptedReply, type ScriptedRequest } from '../script.js';
import { DEMO_TASKS, type DemoTask } from './mission.js';

/** Slow enough for a person to follow. */
const PAUSE_MS = 400;

const DELIVERABLE = `The tests pass, after two fixes:

- \`src/split.js\` gives the cents that are left over to the first instalments, one each, so none is lost.
- \`src/due-date.js\` ends on the last day of a month that is too short.

(A scripted model wrote this, for the demo.)`;

/** It starts nothing, since a mission from the desk would lack the files that the script is written for. */
const AT_THE_DESK = `This is the demo's scripted model. It cannot read your message, and knows only one mission: \`musterlog demo\` runs that.

For a real conversation, choose a model in the console's settings, or set MUSTERLOG_MODEL and its key. The commands in /help work with no model.`;

const use = (name: string, args?: Record<string, unknown>): ScriptedReply => ({ calls: [call(name, args)] });
const testOf = ({ id }: DemoTask) => `node --test test/${id}.test.js`;

function taskOf({ firstMessage }: ScriptedRequest): DemoTask | undefined {
  const id = /^## (?:Your task,|Verify task) (\S+):/m.exec(firstMessage)?.[1];
  return DEMO_TASKS.find((task) => task.id === id);
}

function resultsOf({ messages }: ScriptedRequest, tool: string): string[] {
  return messages.flatMap((message) =>
    message.role === 'tool' && message.name === tool ? message.text : [],
  );
}

function leader(request: ScriptedRequest): ScriptedReply {
  const { step, latest } = request;
  const plan = use('submit_plan', {
    criteria: ['Every test passes, and no test was changed'],
    tasks: DEMO_TASKS.map((task) => ({
      id: task.id,
      title: task.title,
      brief: task.brief,
      criteria: [task.criterion],
      checks: [testOf(task)],
    })),
    options: [
      {
        title: 'One task for both bugs',
        summary: 'Fewer model calls, but the fixes could not run side by side.',
      },
    ],
  });
  if (step === 0) return use('list_files');
  if (latest.includes('Checkpoint:')) return use('finish_mission', { deliverable: DELIVERABLE });
  if (resultsOf(request, 'submit_plan').length === 0) return plan;
  if (latest.includes('did not approve your plan')) {
    return {
      ...plan,
      text: 'A real model would act on your comment. This scripted one has only the one plan.',
    };
  }
  return { text: 'This model is scripted, and has no reply for that.' };
}

function worker(request: ScriptedRequest): ScriptedReply {
  const task = taskOf(request);
  const attempt = resultsOf(request, 'submit_work').length;
  const fix = task?.fixes[attempt];
  if (!task || !fix) return use('report_blocked', { reason: 'The script has no further fix.' });
  const path = `src/${task.id}.js`;
  if (request.step === 0) return use('read_file', { path });
  if (resultsOf(request, 'write_file').length <= attempt)
    return use('write_file', { path, content: fix.content });
  return use('submit_work', { summary: fix.summary });
}

/** Its verdict follows the real test run. */
function verifier(request: ScriptedRequest): ScriptedReply {
  const task = taskOf(request);
  const command = task ? testOf(task) : 'node --test';
  if (request.step === 0) return use('read_submission');
  const run = resultsOf(request, 'run_command').at(-1);
  if (run === undefined) return use('run_command', { command });
  const met = /^The command succeeded/m.test(run);
  const criteria = /^## Criteria\n\n([^#]*)/m.exec(request.firstMessage)?.[1]?.match(/^\d+\. /gm) ?? [];
  const note = `I read the changes and ran \`${command}\`, which ${met ? 'passed' : 'failed'}.`;
  return use('submit_verdict', {
    verdict: met ? 'pass' : 'fail',
    findings: criteria.map((_, index) => ({
      criterion: index + 1,
      met,
      evidence: evidenceIds(request),
      note,
    })),
  });
}

/** Plays every role of `DEMO_MISSION`. It keeps no state, so one server can serve many missions at once. */
export function demoScript(request: ScriptedRequest): ScriptedReply {
  if (request.tools.includes('start_mission')) return { text: AT_THE_DESK, delayMs: PAUSE_MS };
  const play = { leader, worker, verifier }[request.role ?? 'leader'];
  return { ...(request.role ? play(request) : { text: 'This model is scripted.' }), delayMs: PAUSE_MS };
}
