import { z } from 'zod';
import { planSchema, requestsOf, type Rates, protocolNamed } from '#domain';
import { bullets, paragraphs, untrusted } from '../../briefing/markdown.js';
import { taskLine } from '../../briefing/picture.js';
import { ToolError } from '../tool.js';
import { changedBetween, missionTool } from './mission-tool.js';
import { describeProtocol, progressOfProtocol, shownTasks } from '../../briefing/protocol.js';
import { casesIn } from './batch-cases.js';

const text = (limit: number): z.ZodString => z.string().trim().min(1).max(limit);

export const submitPlan = missionTool({
  name: 'submit_plan',
  description:
    'Submits tasks for the team, and ends your turn. A later plan adds or changes tasks by id, and leaves the others.',
  schema: planSchema,
  endsTurn: true,
  async run(plan, context) {
    const { members } = (await context.mission()).spec.team;
    const rates: Rates = Object.fromEntries(
      members.map(({ model }) => [model, context.models.profile(model).worstRates]),
    );
    const { state } = await context.send({
      type: 'submitPlan',
      plan,
      rates,
      cases: await casesIn(plan.cases, context),
    });
    return requestsOf(state, 'plan').length > 0
      ? "The plan is valid, and waits for the user's approval."
      : 'The plan is accepted.';
  },
});

export const readProtocol = missionTool({
  name: 'read_protocol',
  description: 'Says how to plan under a protocol, and what the engine does by itself.',
  schema: z.object({ name: z.string().trim().toLowerCase() }),
  async run({ name }, context) {
    return describeProtocol(protocolNamed(name, (await context.mission()).spec.protocols));
  },
});

export const decideTask = missionTool({
  name: 'decide_task',
  description: 'Settles a blocked or failed task. Any unfinished task can also be restarted or dropped.',
  schema: z.object({
    task: z.string(),
    decision: z.enum(['retry', 'restart', 'drop', 'escalate']),
    note: z.string().max(20_000).describe('What to do differently; for escalate, the question for the user.'),
  }),
  async run(args, context) {
    const { state } = await context.send({ type: 'decideTask', ...args });
    const task = state.tasks.get(args.task);
    return `Decided. ${task ? taskLine(task) : ''}`;
  },
});

export const chooseApproach = missionTool({
  name: 'choose_approach',
  description:
    'Keeps one verified task of those that share an `alternative` label, and drops the others. Then end your turn: you are woken once it is merged.',
  schema: z.object({ task: z.string(), note: text(5000).describe('Why this one.') }),
  async run(args, context) {
    await context.send({ type: 'chooseApproach', ...args });
    return 'Chosen.';
  },
});

export const askUser = missionTool({
  name: 'ask_user',
  description:
    'Asks the user one question, and ends your turn. Tasks go on meanwhile, and the answer wakes you.',
  schema: z.object({
    question: text(5000),
    suggestions: z.array(text(500)).max(8).optional().describe('Likely answers, the best first.'),
  }),
  endsTurn: true,
  async run({ question, suggestions = [] }, context) {
    await context.send({ type: 'askUser', question, suggestions });
    return 'The user has been asked.';
  },
});

export const sleep = missionTool({
  name: 'sleep',
  description:
    'Ends your turn, and waits at no cost for time to pass or something to happen outside. A message or an event ' +
    'wakes you sooner. With neither seconds nor until, only those do. You do not need this to wait for tasks.',
  schema: z.object({
    seconds: z
      .number()
      .min(0)
      .max(366 * 86_400)
      .optional(),
    until: z.iso
      .datetime({ offset: true })
      .optional()
      .describe('Instead of seconds, such as 2027-01-31T09:00:00Z.'),
    reason: text(1000),
  }),
  endsTurn: true,
  async run({ seconds, until: date, reason }, context) {
    if (seconds !== undefined && date !== undefined) throw new ToolError('Give seconds or until, not both.');
    const after = seconds === undefined ? null : Date.now() + Math.round(seconds * 1000);
    await context.send({ type: 'sleep', until: date === undefined ? after : Date.parse(date), reason });
    return 'Asleep.';
  },
});

export const finishMission = missionTool({
  name: 'finish_mission',
  description: 'Hands in the deliverable, and ends your turn. Before any plan it is a direct answer.',
  schema: z.object({
    deliverable: z.string().describe('The whole text that the user will read, in Markdown.'),
    unchanged: z
      .boolean()
      .optional()
      .describe('Only in a mission that runs in cycles: this cycle found nothing new.'),
  }),
  endsTurn: true,
  async run(args, context) {
    const { spec, snapshot: merged } = await context.mission();
    const snapshot = spec.team.runtime ? merged : await context.snapshot();
    await context.send({
      type: 'finish',
      ...args,
      snapshot,
      changed: await changedBetween(context, spec.snapshot, snapshot),
    });
    return 'The deliverable is handed in.';
  },
});

export const failMission = missionTool({
  name: 'fail_mission',
  description: 'Ends the mission as failed, when its goal cannot be reached. All work stops.',
  schema: z.object({
    reason: text(5000).describe('What was tried, what stands in the way, and what the user could do.'),
  }),
  endsTurn: true,
  async run({ reason }, context) {
    await context.send({ type: 'giveUp', reason });
    return 'The mission has failed.';
  },
});

export const taskStatus = missionTool({
  name: 'task_status',
  onlyLooks: true,
  description: 'Shows the tasks, and what each agent is doing right now. Use it when asked, not to wait.',
  schema: z.object({ task: z.string().optional().describe('Omit it for all.') }),
  async run({ task: id }, context) {
    const mission = await context.mission();
    const all = [...mission.tasks.values()];
    const tasks = id === undefined ? shownTasks(all) : all.filter((task) => task.id === id);
    if (id !== undefined && tasks.length === 0) throw new ToolError(`There is no task "${id}".`);
    const threads = (await context.liveThreads(mission)).filter(
      ({ thread, role, task }) =>
        role !== 'leader' && !mission.seats.get(thread)?.persona && (id === undefined || task === id),
    );
    return paragraphs(
      paragraphs(bullets(tasks.map(taskLine)), progressOfProtocol(mission)) || 'There are no tasks.',
      ...threads.map(({ thread, role, task, activity, detail, steps, latest }) =>
        paragraphs(
          `${thread}, ${role} on ${task ?? 'the mission'}: ${activity}${detail ? ` (${detail})` : ''}, after ${steps} steps.`,
          latest && untrusted(latest),
        ),
      ),
    );
  },
});
