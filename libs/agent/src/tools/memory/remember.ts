import { z } from 'zod';
import {
  isCopiedFrom,
  lessonId,
  LESSONS,
  peoplesSentence,
  reachOf,
  subjectOfWork,
  toolOutputsIn,
  twinOf,
  workOf,
  type Mission,
  type Work,
} from '#domain';
import { missionTool, type MissionToolContext } from '../mission/mission-tool.js';
import { ToolError } from '../tool.js';

/** Text that repeats what a tool showed may have been planted in a file, whatever the mission has read. */
export function provenanceOf(text: string, mission: Mission, { thread }: MissionToolContext): Work {
  const work = workOf(mission, thread.id);
  return {
    ...work,
    exposed: work.exposed ?? (isCopiedFrom(text, toolOutputsIn(thread.transcript)) || undefined),
  };
}

function preferenceIn(mission: Mission, quotation: string, { thread }: MissionToolContext): string {
  if (thread.profile.role !== 'leader')
    throw new ToolError("Only the Leader records the user's preferences.");
  const said = peoplesSentence(mission, quotation);
  if (said === undefined)
    throw new ToolError(
      'The user did not write that. For the scope "user", give their own sentence, word for word.',
    );
  return said;
}

export const remember = missionTool({
  name: 'remember',
  description:
    'Keeps one short lesson for later missions: a trap and its cure, or a rule of this project that was hard to find. ' +
    'Not progress, results or what you were told from memory. It lasts only if your work is verified.',
  schema: z.object({
    text: z.string().max(5000).describe('One or two sentences that stand alone.'),
    scope: z
      .enum(['team', 'agent', 'user'])
      .optional()
      .describe(
        'team by default. agent: only you. user: a standing preference, in the exact words of the user.',
      ),
  }),
  async run({ text: given, scope: kind = 'team' }, context) {
    const { thread, key, aggregates } = context;
    const mission = await context.mission();
    const text = kind === 'user' ? preferenceIn(mission, given, context) : given;
    const reach = reachOf(mission, thread.profile.agent);
    const { state } = await context.execute(aggregates.lessons, LESSONS, {
      type: 'write',
      id: lessonId(mission.id, thread.id, key),
      scope: reach[kind],
      text,
      topic: kind === 'user' ? '' : subjectOfWork(mission, thread.profile.task),
      source: { kind: kind === 'user' ? 'preference' : 'agent', work: provenanceOf(text, mission, context) },
      reach: Object.values(reach),
      recalled: thread.recollection?.lessons.map(({ id }) => id),
    });
    return twinOf(state, reach[kind], text.replace(/\s+/g, ' '))?.status === 'lasting'
      ? 'Remembered.'
      : 'Noted as provisional. Colleagues at work are told now.';
  },
});
