import pLimit from 'p-limit';
import { packFolder } from '#client';
import { render, withFolder } from '../suite/file-sets.js';
import type { Submission, Task } from '../suite/load-suite.js';
import type { Grade, Grader } from './grader.js';

/** What a grader made of one submission, or of the untouched task. */
export interface Proof extends Grade {
  task: string;
  submission: string | null;
  expected: 'passed' | 'failed';
  ok: boolean;
}

const AT_ONCE = 2;

async function prove(grader: Grader, task: Task, submission?: Submission): Promise<Proof> {
  const files = await render(new Map([...task.files, ...(submission?.files ?? [])]), grader.publisher);
  const grade = await withFolder(files, async (folder) =>
    grader.grade(task, await packFolder(folder), submission?.summary ?? ''),
  );
  const expected = submission && submission.defect === undefined ? 'passed' : 'failed';
  return {
    task: task.id,
    submission: submission?.id ?? null,
    expected,
    ...grade,
    ok: grade.outcome === expected,
  };
}

/** Each grader must pass the good submissions, and fail the untouched task and those with a defect. */
export function checkSuite(grader: Grader, tasks: (Task & { chosen: Submission[] })[]): Promise<Proof[]> {
  const cases = tasks.flatMap((task) =>
    [undefined, ...task.chosen].map((submission) => ({ task, submission })),
  );
  return pLimit(AT_ONCE).map(cases, ({ task, submission }) => prove(grader, task, submission));
}
