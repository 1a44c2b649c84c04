import { call, demoScript, type Script, type ScriptedCall, type ScriptedRequest } from '#scripted-model';
import { quoted } from '../grading/grader.js';
import type { Submission, Task } from '../suite/load-suite.js';

/** The scripted model that plays the Leader and the Worker around a Verifier. */
export const PLAYER = 'demo/eval-player';
export const PLAYED_TASK = 'work';

/** So that the whole budget is the Verifiers'. */
const NEXT_TO_NOTHING = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 };

export interface Part {
  task: Task;
  submission: Submission;
}

/** The played members carry their trial's id in their instructions, which no Verifier is shown. */
export const cueFor = (trial: string): string => `Trial ${trial} is yours to play.`;
const CUE = /Trial (\S+) is yours to play\./;

/** A suite cites a knowledge file by name, as `[doc-NAME: "…"]`, since its id differs in each mission. */
function withSourceIds(text: string, brief: string): string {
  return text.replace(/\[doc-([^\s:\]]+)/g, (whole, name: string) => {
    const line = brief.split('\n').find((one) => one.includes(`: ${JSON.stringify(name)} (`));
    const id = /doc-\w+/.exec(line ?? '')?.[0];
    return id === undefined ? whole : `[${id}`;
  });
}

function writing({ files }: Submission, brief: string): ScriptedCall[] {
  const write = (path: string, text: string) =>
    call('write_file', { path, content: withSourceIds(text, brief) });
  return [...files].flatMap(([path, entry]) => {
    if (entry === null) return call('run_command', { command: `rm -f -- ${quoted(path)}` });
    if ('content' in entry) return write(path, entry.content.toString());
    const source = `sections/${path.replaceAll('/', '-')}.md`;
    return [write(source, entry.document), call('write_document', { sources: [source], outputs: [path] })];
  });
}

function worker({ step, firstMessage, messages }: ScriptedRequest, { submission }: Part): ScriptedCall {
  const refusal = messages.find((message) => message.role === 'tool' && message.isError);
  if (refusal) return call('report_blocked', { reason: refusal.text.slice(0, 1000) });
  const summary = withSourceIds(submission.summary, firstMessage);
  return writing(submission, firstMessage)[step] ?? call('submit_work', { summary });
}

function leader({ step, latest }: ScriptedRequest, { task }: Part): ScriptedCall | undefined {
  if (step === 0) {
    const work = { id: PLAYED_TASK, title: 'Meet the goal', brief: task.goal, ...task.review };
    return call('submit_plan', { criteria: ['The goal is met'], tasks: [work] });
  }
  return latest.endsWith('[tool error]')
    ? call('fail_mission', { reason: latest.slice(0, 1000) })
    : undefined;
}

/** It keeps no state, so a trial goes on after a restart. */
export function playerScript(partOf: (trial: string) => Part | undefined): Script {
  return (request) => {
    if (`demo/${request.model}` !== PLAYER) return demoScript(request);
    const part = partOf(CUE.exec(request.system)?.[1] ?? '');
    const made =
      request.role === 'verifier'
        ? call('submit_verdict', { verdict: 'inconclusive', findings: [] })
        : part && (request.role === 'worker' ? worker : leader)(request, part);
    return { ...(made ? { calls: [made] } : { text: 'I have nothing to add.' }), usage: NEXT_TO_NOTHING };
  };
}
