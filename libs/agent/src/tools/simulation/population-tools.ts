import { z } from 'zod';
import { POLL_BOUNDS } from '#domain';
import { missionTool } from '../mission/mission-tool.js';

const question = z.string().trim().min(1).max(2000);

export const surveyPopulation = missionTool({
  name: 'survey_population',
  description:
    'Puts questions to simulated personas, and ends your turn. The distributions wake you, with charts. It costs one model call for each persona, so ask all that you need at once, and in neutral words.',
  schema: z.object({
    questions: z
      .array(
        z.object({
          text: question,
          options: z
            .array(z.string().trim().min(1).max(100))
            .max(12)
            .optional()
            .refine(
              (all = []) =>
                all.length !== 1 && new Set(all.map((one) => one.toLowerCase())).size === all.length,
              'give two or more different options',
            )
            .describe('Each persona picks one. Leave them out for free answers.'),
        }),
      )
      .min(1)
      .max(POLL_BOUNDS.questions),
    sample: z
      .int()
      .min(1)
      .optional()
      .describe(`How many to ask: 30 by default, ${POLL_BOUNDS.personas} at most.`),
    segment: z.string().optional().describe('Only this segment.'),
  }),
  endsTurn: true,
  async run({ questions: given, ...who }, context) {
    const questions = given.map(({ text, options }) => ({
      text,
      options: options?.length ? options : undefined,
    }));
    await context.send({ type: 'askPopulation', questions, ...who });
    return 'Asked.';
  },
});

export const interviewPersona = missionTool({
  name: 'interview_persona',
  description:
    'Asks one simulated persona a question, and ends your turn. Its answer wakes you. It remembers what it was asked before.',
  schema: z.object({ persona: z.string().trim().describe('Such as persona-7.'), question }),
  endsTurn: true,
  async run({ persona, question: text }, context) {
    await context.send({ type: 'askPopulation', persona, questions: [{ text }] });
    return 'Asked.';
  },
});
