import { z } from 'zod';
import { asTyped } from '../directory/parse-typed.js';
import { BOUNDS } from '../team/limits.js';
import { nameSchema } from '../team/team.js';

const line = (most: number): z.ZodString => z.string().trim().min(1).max(most);
const checks = z.array(line(4000)).max(10).default([]);

export const protocolNameSchema = z
  .string('give a name')
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d][a-z\d-]{0,39}$/, 'use up to 40 letters, digits and hyphens, such as red-team');

const stageSchema = z.strictObject({
  id: nameSchema.refine((id) => id.length <= 40, 'use at most 40 characters'),
  title: line(150),
  /**
   * Where its tasks come from. `planned`: the Leader writes them. `cases`: the Leader writes one, and the engine
   * copies it for each case. The rest are the engine's own: `one` task, one for each of the `angles`, rounds of
   * `replies` by each task of the stage before, or a `merge` of that stage's results in levels.
   */
  tasks: z.enum(['one', 'planned', 'cases', 'angles', 'replies', 'merge']).default('one'),
  /** These three are added to what the Leader writes. */
  brief: z.string().trim().max(5000).default(''),
  criteria: z
    .array(line(2000))
    .max(BOUNDS.criteria / 3)
    .default([]),
  checks,
  /** A member who does it, where the team has one of this id. */
  worker: z.string().optional(),
  /** The same, but only where that member shares the speciality of whoever made the work. */
  colleague: z.string().optional(),
  /** Planned tasks that must be done, and that there may be. */
  least: z.int().min(1).max(100).default(1),
  most: z.int().min(1).max(100).optional(),
  angles: z.array(line(300)).max(10).default([]),
  rounds: z.int().min(1).max(10).default(3),
  mergeBy: z.int().min(2).max(50).default(10),
  /** Rejections after which the mission fails. They replace the team's retries. */
  attempts: z.int().min(1).max(100).optional(),
  /** Its tasks cannot read or write to one another. */
  isolated: z.boolean().default(false),
  /** Its result is text, and changes to files are not kept. */
  readOnly: z.boolean().default(false),
  /** It goes to a member who is added for it, and has done nothing else. */
  independent: z.boolean().default(false),
  /** It picks one task of the stage before, and only that one is merged. */
  picks: z.boolean().default(false),
  /** It is skipped where the stage before found nothing. */
  ifFindings: z.boolean().default(false),
});
export type Stage = z.infer<typeof stageSchema>;

export const STAGE_DEFAULTS: Record<string, unknown> = stageSchema.omit({ id: true, title: true }).parse({});

export const isLeaders = ({ tasks }: Stage): boolean => tasks === 'planned' || tasks === 'cases';

function faultsOf(stage: Stage, index: number, stages: Stage[]): string[] {
  const { id, tasks, picks } = stage;
  const [before, after] = [stages[index - 1], stages[index + 1]];
  const follows = before?.tasks === 'planned' || before?.tasks === 'angles';
  const rules: [boolean, string][] = [
    [stages.findIndex((other) => other.id === id) < index, `the id "${id}" is used twice`],
    [
      !isLeaders(stage) && stage.brief === '',
      'give it a brief, or let the Leader write its tasks with "tasks: planned"',
    ],
    [!isLeaders(stage) && stage.criteria.length === 0, 'give it criteria, for its Verifier'],
    [(tasks === 'angles') !== stage.angles.length > 0, '"angles" and "tasks: angles" go together'],
    [stage.least > (stage.most ?? Infinity), '"least" is more than "most"'],
    [(tasks === 'replies' || picks) && !follows, 'it must follow a stage of planned tasks or of angles'],
    [picks && tasks !== 'one', 'a stage that picks has one task'],
    [(tasks === 'merge' || stage.ifFindings) && !before, 'it needs a stage before it'],
    [
      isLeaders(stage) && (stage.ifFindings || stage.independent),
      "only the engine's own stages can be independent, or be skipped",
    ],
    [tasks === 'cases' && after?.tasks !== 'merge', 'cases must be followed by a stage with "tasks: merge"'],
    [
      tasks === 'cases' && stages.findIndex((other) => other.tasks === tasks) < index,
      'only one stage can have cases',
    ],
    [
      stage.attempts !== undefined && !isLeaders(stage) && stage.checks.length === 0,
      '"attempts" needs a check',
    ],
  ];
  return rules.filter(([broken]) => broken).map(([, fault]) => fault);
}

const fieldsSchema = z.strictObject({
  version: z.literal(1, 'this release reads version 1').default(1),
  name: protocolNameSchema,
  /** The situations that it suits. The Leader chooses by this. */
  suits: line(500),
  /** For the Leader. */
  prompt: line(10_000),
  /** The template that the engine enforces. With none, the protocol is advice. */
  stages: z
    .array(stageSchema)
    .max(12)
    .default([])
    .superRefine((stages, context) => {
      for (const [index, stage] of stages.entries())
        for (const message of faultsOf(stage, index, stages))
          context.addIssue({ code: 'custom', path: [index], message });
    }),
  /** For the deliverable. */
  checks,
});

/** A way of working, as people write it. */
export const protocolSchema = asTyped(fieldsSchema);
export type Protocol = z.infer<typeof protocolSchema>;
export type ProtocolDefinition = z.input<typeof fieldsSchema>;
