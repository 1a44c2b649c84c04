import { z } from 'zod';
import { childrenOf, candidatesFor, isIsolated, type Mission } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import { ToolError } from '../tool.js';
import { missionTool, page } from './mission-tool.js';

const target = z.string().describe("A thread's id, a task's id or a member's id.");
const agent = z.string().optional().describe("A Worker's id. Omit it for the default Worker.");

export const sendMessage = missionTool({
  name: 'send_message',
  description:
    'Writes to another agent, who reads it before its next step. Any reply comes to you as a message.',
  schema: z.object({
    to: z.string().describe("leader, a task's id, a member's id, a thread's id, or all."),
    text: z.string().max(20_000),
    interrupt: z.boolean().optional().describe('Cuts short what it is doing. Only for what cannot wait.'),
  }),
  async run(args, context) {
    await context.send({ type: 'prompt', ...args });
    return 'Sent.';
  },
});

export const spawn = missionTool({
  name: 'spawn',
  description:
    'Starts a helper on one separate piece of work, in a copy of your workspace, while you go on. Its summary comes ' +
    "as a message. A Worker's helper has its changes merged into that Worker's files. To wait for it, reply in plain text.",
  schema: z.object({
    brief: z.string().describe('All that it needs to know: it sees nothing of your conversation.'),
    agent,
  }),
  async run(args, context) {
    const { state } = await context.send({ type: 'spawn', ...args, snapshot: await context.snapshot() });
    return `Started. Your helpers at work: ${childrenOf(state, context.thread.id)
      .map(({ thread }) => thread)
      .join(', ')}.`;
  },
});

export const consult = missionTool({
  name: 'consult',
  description:
    'Asks another member one question, and ends your turn. It can read your files, and its answer wakes you.',
  schema: z.object({
    question: z.string(),
    agent: agent.describe("A Worker's id. Omit it for the member whom you trust most."),
  }),
  endsTurn: true,
  async run(args, context) {
    await context.send({
      type: 'spawn',
      agent: args.agent,
      brief: args.question,
      consult: true,
      snapshot: await context.snapshot(),
    });
    return 'Asked.';
  },
});

export const abort = missionTool({
  name: 'abort',
  description: 'Ends the current turn of an agent below you. It then waits until it is sent a message.',
  schema: z.object({ target }),
  async run(args, context) {
    await context.send({ type: 'abort', ...args });
    return 'Its turn is ended.';
  },
});

export const kill = missionTool({
  name: 'kill',
  description: 'Ends the thread of an agent below you for good, with all that it spawned.',
  schema: z.object({ target, reason: z.string().max(1000).optional() }),
  async run(args, context) {
    await context.send({ type: 'kill', ...args });
    return 'It is ended.';
  },
});

/** A judge knows candidates only by their letters, and an isolated task only what it builds on. */
function readable(mission: Mission, reader: string | undefined, wanted: string): string {
  const own = mission.tasks.get(reader ?? '');
  if (!own || own.dependsOn.includes(wanted) || !(own.compares ?? isIsolated(mission, own.id))) return wanted;
  const candidates = candidatesFor(own);
  const found = candidates.get(wanted.toUpperCase());
  if (found !== undefined) return found;
  throw new ToolError(
    `The protocol lets you read only: ${[...candidates.keys(), ...own.dependsOn].join(', ') || 'nothing'}.`,
  );
}

export const readResult = missionTool({
  name: 'read_result',
  onlyLooks: true,
  description: 'Gives the whole summary of a finished task.',
  schema: z.object({
    task: z.string(),
    diff: z.boolean().optional().describe('Its changes to files instead.'),
    offset: z.int().min(0).optional(),
  }),
  async run({ task, diff, offset }, context) {
    const mission = await context.mission();
    const { result, base = '' } =
      mission.tasks.get(readable(mission, context.thread.profile.task, task)) ?? {};
    if (!result) throw new ToolError(`"${task}" is not a finished task.`);
    if (!diff) return page(result.summary, offset);
    return (
      page(await context.workspaces.diff(context.missionId, base, result.snapshot), offset) ||
      'It changed no file.'
    );
  },
});

export const readLog = missionTool({
  name: 'read_log',
  description: "Gives the whole output of one of the engine's checks, where you were shown it cut down.",
  schema: z.object({
    log: z.string().trim().min(8).describe("The log's id."),
    offset: z.int().min(0).optional(),
  }),
  async run({ log: id, offset }, context) {
    const { reviews, baseline = [] } = await context.mission();
    const results = [...baseline, ...reviews.values().flatMap(({ checkResults = [] }) => checkResults)];
    const log = results.find((result) => result.log?.startsWith(id))?.log;
    const content = log && (await context.blobs.get(context.missionId, log));
    if (!content) throw new ToolError(`There is no log "${id}".`);
    return untrusted(page(new TextDecoder().decode(content), offset));
  },
});

export const readTeamMail = missionTool({
  name: 'read_team_mail',
  description: 'Shows the messages that members have sent one another, the latest first.',
  schema: z.object({ offset: z.int().min(0).optional() }),
  async run({ offset }, context) {
    const mail = (await context.mission()).messages.filter(({ from }) => from.kind === 'agent').reverse();
    const lines = mail.map(
      ({ from, to, text }) => `${from.id} (${from.thread ?? ''}) to ${to}:\n${untrusted(text)}`,
    );
    return page(paragraphs(...lines), offset) || 'There is no mail.';
  },
});
