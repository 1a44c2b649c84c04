import { z } from 'zod';
import { paragraphs } from '../../briefing/markdown.js';
import { ToolError } from '../tool.js';
import { missionTool, page } from './mission-tool.js';

export const readSubmission = missionTool({
  name: 'read_submission',
  onlyLooks: true,
  description: 'Gives the work that you are to judge: the diff of its files, or its text.',
  schema: z.object({ offset: z.int().min(0).optional().describe('To read on in a long one.') }),
  evidence: 'read',
  async run({ offset }, context) {
    const mission = await context.mission();
    const review = mission.reviews.get(mission.seats.get(context.thread.id)?.review ?? '');
    if (!review) throw new ToolError('This submission is no longer under review.');
    const { base, snapshot, task, text } = review;
    const diff = base === snapshot ? '' : await context.workspaces.diff(mission.id, base, snapshot);
    // Beside files, a Worker's text is only a claim about them. The Leader's text is always the work.
    const work =
      task === undefined
        ? paragraphs(text, diff && `----- The mission's changes to files -----\n${diff}`)
        : diff || text;
    if ((offset ?? 0) >= work.length)
      throw new ToolError(`The submission has only ${work.length} characters.`);
    return page(work, offset);
  },
});

export const submitVerdict = missionTool({
  name: 'submit_verdict',
  description:
    'Gives your verdict, and ends your turn. A pass needs every criterion met, each with evidence that you gathered.',
  schema: z.object({
    verdict: z.enum(['pass', 'fail', 'inconclusive']),
    findings: z
      .array(
        z.object({
          criterion: z.int().describe("The criterion's number."),
          met: z.boolean(),
          evidence: z
            .array(z.string().trim())
            .max(50)
            .describe('Ids from the "evidence:" lines of your tool results.'),
          note: z.string().max(10_000).describe('What you did, and what you saw.'),
        }),
      )
      .max(200),
  }),
  endsTurn: true,
  async run(args, context) {
    await context.send({ type: 'submitVerdict', ...args, gathered: context.thread.evidence });
    return 'Your verdict is recorded.';
  },
});
