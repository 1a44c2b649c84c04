// What each mission is asked, and what its agents do. A reply depends on the request alone, as a model's would.
import { call, type ScriptedReply, type ScriptedRequest } from '#scripted-model';
import { allText, calls, finish, plan, submit, task, taskOf, use, verdict } from '../e2e/rig/scripts.ts';

export const KINDS = ['plain', 'rejected', 'sleeps', 'asks', 'few dollars', 'few tokens'] as const;
export const MODELS = ['anthropic/claude-sonnet-5-5', 'openai/gpt-6-sol', 'compatible/scripted'];
/** Dollars for a million tokens. Output is dear, so that the slack in a reservation's input hides little. */
export const PRICE = { input: 1, cacheRead: 1, cacheWrite: 1, output: 50 };
export const MAX_OUTPUT_TOKENS = 16_000;
export const TASKS = ['a', 'b'];

export interface Caps {
  budgetUsd: number;
  budgetTokens: number;
}
const PLENTY: Caps = { budgetUsd: 1000, budgetTokens: 100_000_000 };

export type Story = ReturnType<typeof storyOf>;

export function storyOf(number: number) {
  const kind = KINDS[number % KINDS.length]!;
  // Each of these runs out before the work is done, and the person then gives the next.
  const tight =
    kind === 'few dollars'
      ? [2.5, 5].map((budgetUsd) => ({ ...PLENTY, budgetUsd }))
      : kind === 'few tokens'
        ? [60_000, 120_000].map((budgetTokens) => ({ ...PLENTY, budgetTokens }))
        : [];
  return {
    number,
    kind,
    model: MODELS[Math.floor(number / KINDS.length) % MODELS.length]!,
    caps: [...tight, PLENTY],
    /** Its replies are billed for all the output that they were allowed. */
    greedy: tight.length > 0,
    goal: `Charge both accounts. [mission ${number}]`,
    remark: `Keep the receipts of mission ${number}.`,
    deliverable: `Mission ${number} is done.`,
    fileOf: (id: string) => `${id} of mission ${number}\n`,
  };
}

export function inputOf({ goal, kind, model, caps }: Story) {
  const members = ['leader', 'worker', 'verifier'].map((role) => ({
    id: `the-${role}`,
    role,
    model,
    ...(role === 'worker' && { mcpServers: ['bank'] }),
  }));
  return { goal, approvePlans: kind !== 'asks', teamDefinition: { name: 'chaos', members }, ...caps[0] };
}

export const numberOf = (request: ScriptedRequest) => Number(/\[mission (\d+)\]/.exec(allText(request))![1]);

function lead(story: Story, request: ScriptedRequest) {
  const did = (tool: string) =>
    request.messages.some((message) => message.role === 'tool' && message.name === tool && !message.isError);
  if (!did('submit_plan')) return plan(task('a', { checks: ['test -s a.txt'] }), task('b'));
  if (!allText(request).includes('Checkpoint:')) return {};
  if (story.kind === 'sleeps' && !did('sleep')) return use('sleep', { seconds: 3, reason: 'A pause.' });
  return finish(story.deliverable);
}

function work(story: Story, request: ScriptedRequest, mark: string) {
  const id = taskOf(request)!;
  if (request.step === 0) return use('write_file', { path: `${id}.txt`, content: story.fileOf(id) });
  // It is asked for in this one step, and never again, even when its outcome is unknown.
  if (request.step === 1) return calls(call('mcp__bank__charge', { mission: story.number, account: id }));
  return submit(`${request.latest.includes('verdict is fail') ? 'Repaired' : 'Done'}. ${mark}`);
}

function verify(story: Story, request: ScriptedRequest) {
  if (request.step === 0) return use('read_submission');
  const first =
    story.kind === 'rejected' && taskOf(request) === 'b' && !/Repaired\./.test(request.firstMessage);
  return verdict(request, first ? 'fail' : 'pass');
}

/** `mark` tells this reply from every other. */
export function replyTo(story: Story, request: ScriptedRequest, mark: string): ScriptedReply {
  return {
    text: mark,
    ...{ leader: lead, worker: work, verifier: verify }[request.role!](story, request, mark),
  };
}
