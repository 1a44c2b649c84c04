import { z } from 'zod';
import { BOUNDS } from '../team/limits.js';
import { nameSchema, type Member } from '../team/team.js';
import { type Batch, type ProtocolChoice } from '../protocols/protocol-run.js';

export const criterionText = z.string().trim().min(1, 'a criterion cannot be empty').max(2000);
export const checkCommand = z.string().trim().min(1, 'a check cannot be empty').max(4000);

const taskSchema = z.object({
  id: nameSchema.describe('Short and stable, such as "fix-parser". Reuse an id to change that task.'),
  title: z.string().trim().min(1).max(200),
  brief: z
    .string()
    .max(50_000)
    .regex(/\S/, 'a brief cannot be empty')
    .describe('What is wanted, where, under which rules, and what must not be touched.'),
  criteria: z
    .array(criterionText)
    .min(1, 'a task needs at least one criterion')
    .max(BOUNDS.criteria)
    .describe('Statements that a Verifier can test on the result alone.'),
  dependsOn: z.array(z.string()).max(200).optional().describe('Ids of tasks whose results this one needs.'),
  checks: z
    .array(checkCommand)
    .max(20)
    .optional()
    .describe("Shell commands that must exit 0 on this task's own result, or checks of the engine."),
  scope: z
    .array(z.string().trim().min(1).max(500))
    .max(100)
    .optional()
    .describe('Paths or globs. The engine rejects a change to any other file.'),
  alternative: nameSchema
    .optional()
    .describe(
      'A label shared by tasks that try the same thing in different ways. Only the one that you choose is merged.',
    ),
  stage: z
    .string()
    .optional()
    .describe("Only where the protocol has several stages for you to plan: this task's."),
  worker: z.string().optional().describe("A member's id. Omit it for the default Worker."),
  verifiers: z
    .array(z.string())
    .max(10)
    .optional()
    .describe("Members' ids; all must pass the work. Omit it for those who usually judge that Worker."),
});

const reason = (question: string): z.ZodOptional<z.ZodString> =>
  z.string().trim().max(2000).optional().describe(question);

export const planSchema = z.object({
  protocol: z
    .object({
      name: z.string(),
      why: reason('Why you split the work in this way.'),
      verification: reason('How the result will be verified.'),
      stop: reason('When the work will stop.'),
    })
    .optional()
    .describe('How the team will work. Give it with your first plan.'),
  cases: z
    .object({
      rows: z
        .string()
        .optional()
        .describe('A CSV file or a spreadsheet, by its path. Each row below its header is a case.'),
      files: z.string().optional().describe('Or a glob. Each file is a case.'),
    })
    .optional()
    .describe('Only for a batch.'),
  criteria: z
    .array(criterionText)
    .max(BOUNDS.criteria)
    .describe("What the final deliverable must satisfy, beyond the user's own criteria."),
  tasks: z.array(taskSchema).max(1000).default([]),
  options: z
    .array(z.object({ title: z.string().max(200), summary: z.string().max(2000) }))
    .max(5)
    .optional()
    .describe('Other strategies that you weighed, for the person who approves the plan.'),
  specialists: z
    .array(
      z.object({
        id: nameSchema,
        role: z.enum(['worker', 'verifier']).default('worker'),
        position: z.string().max(200).default(''),
        instructions: z.string().max(20_000).default(''),
      }),
    )
    .max(10)
    .optional()
    .describe('Extra members for this mission only, where nobody on the team fits.'),
});
export type PlanInput = z.infer<typeof planSchema>;

export interface TaskDefinition {
  id: string;
  title: string;
  brief: string;
  criteria: string[];
  dependsOn: string[];
  checks: string[];
  worker: string;
  verifiers: string[];
  scope?: string[];
  alternative?: string;
  /** Its stage of the protocol. Those that the engine makes also have the stage's round or level, or a case. */
  stage?: string;
  round?: number;
  case?: string;
  /** It is a merge below the top one. */
  partial?: true;
  /** The candidates that it picks from, in the order in which it is shown them. */
  compares?: string[];
}

/** A validated plan. `tasks` and `specialists` hold only what is new or changed. */
export interface Plan {
  criteria: string[];
  tasks: TaskDefinition[];
  options: { title: string; summary: string }[];
  specialists: Member[];
  /** Present in the plan that begins it. */
  protocol?: ProtocolChoice;
  batch?: Batch;
  /** A rough guess for the person who approves. Null dollars: a model has no known price. */
  estimate: { tokens: number; microUsd: number | null };
}
