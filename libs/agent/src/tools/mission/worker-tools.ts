import { z } from 'zod';
import { changedBetween, missionTool } from './mission-tool.js';

export const submitWork = missionTool({
  name: 'submit_work',
  description: 'Hands in your files as they are now, with a summary, and ends your turn.',
  schema: z.object({
    summary: z
      .string()
      .trim()
      .min(1)
      .max(500_000)
      .describe('What you did and how you checked it. Where the result is text, that text in full.'),
    outputs: z
      .array(z.string())
      .max(100)
      .optional()
      .describe('Files or folders that are part of the result although .gitignore excludes them.'),
    nothingNew: z.boolean().optional().describe('Only where your task says so.'),
    pick: z.string().optional().describe('Only where your task says so.'),
  }),
  endsTurn: true,
  async run({ summary, outputs, nothingNew, pick }, context) {
    const snapshot = await context.snapshot(outputs);
    const { role, task } = context.thread.profile;
    const base = role === 'worker' ? (await context.mission()).tasks.get(task ?? '')?.base : undefined;
    await context.send({
      type: 'submitWork',
      summary,
      nothingNew,
      pick,
      snapshot,
      changed: await changedBetween(context, base ?? snapshot, snapshot),
      unsandboxed: context.unsandboxed || undefined,
    });
    return 'Your work is handed in.';
  },
});

export const reportBlocked = missionTool({
  name: 'report_blocked',
  description: 'Says that you cannot finish, and ends your turn. Your files are kept.',
  schema: z.object({
    reason: z
      .string()
      .trim()
      .min(1)
      .max(10_000)
      .describe('What you tried, what is in the way, and what would unblock it.'),
  }),
  endsTurn: true,
  async run({ reason }, context) {
    await context.send({ type: 'reportBlocked', reason, snapshot: await context.snapshot() });
    return 'Reported.';
  },
});

export const handOver = missionTool({
  name: 'hand_over',
  description: 'Gives your task and your files to another Worker who suits it better, and ends your part.',
  schema: z.object({
    agent: z.string().describe("The member's id."),
    note: z.string().trim().min(1).max(20_000).describe('What is done, what is left, and what you learned.'),
  }),
  endsTurn: true,
  async run(args, context) {
    await context.send({ type: 'handOver', ...args, snapshot: await context.snapshot() });
    return 'Handed over.';
  },
});
