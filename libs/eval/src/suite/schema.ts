import { z } from 'zod';

/** Where a grader's files are laid, once the mission is over. */
export const GRADER_FOLDER = '.grader';

export const ID = /^[a-z0-9][a-z0-9-]{0,59}$/;
export const ID_RULE = 'use up to 60 lower-case letters, digits and hyphens';

const text = z.string().trim().min(1, 'it is empty');

export const isInside = (name: string): boolean =>
  name.split('/').every((part) => !['', '.', '..', '.git'].includes(part) && !/[\0\\]/.test(part));

const fileSet = z.union(
  [text, z.record(z.string(), z.union([z.string(), z.null(), z.strictObject({ document: text })]))],
  'give a folder, or a mapping from each path to its text, to `document: MARKDOWN`, or to null',
);
export type FileSet = z.infer<typeof fileSet>;

const budget = (tokens: number, usd: number) =>
  z
    .strictObject({
      tokens: z.int().positive().max(1e13).default(tokens),
      usd: z.number().positive().max(1e6).default(usd),
    })
    .prefault({});

const graderSchema = z.strictObject({
  command: text.optional(),
  /** Must be in the output, since the code under test can end the process with status 0. */
  expect: text.optional(),
  files: fileSet.optional(),
  /** Delivered files that are opened for the grader, in any format that `@document` reads. */
  documents: z.array(text.refine(isInside, 'give a path inside the workspace')).optional(),
  timeoutSeconds: z.int().min(1).max(1800).optional(),
});
export type GraderFields = z.infer<typeof graderSchema>;

export const suiteSchema = z.strictObject({
  name: z.string().regex(ID, ID_RULE),
  /** Who said which submissions are good. Reports repeat it. */
  labels: text.optional(),
  budget: budget(1_000_000, 2),
  reviewBudget: budget(250_000, 0.5),
  grader: graderSchema.default({}),
});

const reviewSchema = z.strictObject({
  worker: text.optional(),
  verifiers: z.array(text).min(1).optional(),
  criteria: z.array(text).min(1).max(30),
  checks: z.array(text).max(20).default([]),
});
export type ReviewTerms = z.infer<typeof reviewSchema>;

export const taskSchema = z.strictObject({
  kind: z.string().regex(ID, ID_RULE).default('general'),
  team: text.default('default'),
  goal: text.max(20_000),
  files: fileSet.optional(),
  knowledge: fileSet.optional(),
  setup: text.optional(),
  webSearch: z.boolean().default(false),
  grader: graderSchema.default({}),
  review: reviewSchema.optional(),
  submissions: z.record(
    z.string(),
    z.strictObject({ summary: text, files: fileSet.optional(), defect: text.optional() }),
  ),
});
