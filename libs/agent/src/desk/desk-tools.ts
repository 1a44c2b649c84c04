import { z } from 'zod';
import { STEERED, type DeskActions } from '#core';
import { criterionText, type PersonEntry, type Post, requestsOf } from '#domain';
import { paragraphs } from '../briefing/markdown.js';

interface DeskContext {
  actions: DeskActions;
  /** The messages that the lead is answering. */
  asked: PersonEntry[];
}

export interface DeskTool<Args = unknown> {
  name: string;
  description: string;
  schema: z.ZodType<Args>;
  /** Gives what the engine says of it. Throws a `Refusal` to say no. */
  run(args: Args, context: DeskContext): Promise<Post[]>;
}

const tool = <Args>(definition: DeskTool<Args>): DeskTool => definition;

/** Models write 2, "2" or "#2". */
const mission = z
  .preprocess(
    (given) => (typeof given === 'string' ? Number(given.replace(/^(mission)?\s*#?/i, '')) : given),
    z.number().int(),
  )
  .describe("The mission's number in this conversation.");

/** The lead may misread a person, so the mission is always given what they wrote. */
const ownWords = (asked: PersonEntry[]): string => paragraphs(...asked.map(({ text }) => text));

export const DESK_TOOLS = [
  tool({
    name: 'start_mission',
    description:
      "Starts a mission in the background. It gets your goal, the new messages and the conversation's files, and nothing else of this conversation.",
    schema: z.object({
      goal: z
        .string()
        .trim()
        .min(1)
        .max(20_000)
        .describe(
          'A short first line that names it, then all that the team must know from this conversation.',
        ),
      criteria: z
        .array(criterionText)
        .max(20)
        .optional()
        .describe('Only conditions that the person has set.'),
    }),
    async run({ goal, criteria }, { actions, asked }) {
      const words = ownWords(asked);
      await actions.start({
        goal: paragraphs(goal, !goal.includes(words) && `The person wrote:\n${words}`),
        criteria,
      });
      return [];
    },
  }),
  tool({
    name: 'steer_mission',
    description: "Passes the new messages, as written and with their files, to a mission's Leader.",
    schema: z.object({
      mission,
      note: z
        .string()
        .trim()
        .max(5000)
        .optional()
        .describe('Only what the messages refer to and do not say.'),
      answers: z.boolean().optional().describe("True if they answer the mission's open question."),
      task: z.string().optional().describe("A task's id, to reach its agent in place of the Leader."),
    }),
    async run({ mission: number, note, task, answers }, { actions, asked }) {
      const { mission: state } = await actions.mission(number);
      const { id } = state;
      const text = paragraphs(
        ownWords(asked),
        await actions.share(id, asked),
        note && `(The front desk adds: ${note})`,
      );
      const questions = requestsOf(state, 'question', 'escalation');
      const [question] = questions.filter((one) => actions.wasAsked(id, one.id, asked));
      if (answers && question && questions.length === 1) {
        await actions.send(id, { type: 'answer', request: question.id, text });
        return [
          { kind: 'notice', text: `Given to mission ${number} as the answer to its question.`, mission: id },
        ];
      }
      // Words to "leader" would count as the answer to its question.
      const leader = (questions.length > 0 && state.leader) || 'leader';
      await actions.send(id, { type: 'prompt', to: task || leader, text });
      return [{ kind: 'notice', text: `Passed on to mission ${number}.`, mission: id }];
    },
  }),
  tool({
    name: 'control_mission',
    description: 'Pauses, resumes or stops a mission, when the person asks for that. A stop is final.',
    schema: z.object({ mission, action: z.enum(['pause', 'resume', 'stop']) }),
    async run({ mission: number, action }, { actions }) {
      const { id } = (await actions.mission(number)).mission;
      await actions.send(id, { type: action });
      return [{ kind: 'notice', text: `Mission ${number} ${STEERED[action]}`, mission: id }];
    },
  }),
  tool({
    name: 'report_status',
    description:
      'Has the engine tell the person what is done, being verified or blocked, in one mission or in all that are open.',
    schema: z.object({ mission: mission.optional() }),
    run: async ({ mission: number }, { actions }) => [await actions.status(number)],
  }),
];
