import { createHash } from 'node:crypto';
import { readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { documentFormatOf } from '#core';
import { EvalError } from '../eval-error.js';
import { contains, readFileSet, type Files } from './file-sets.js';
import { readYaml } from './read-yaml.js';
import { ID, ID_RULE, suiteSchema, taskSchema, type GraderFields, type ReviewTerms } from './schema.js';

/** A result that somebody wrote in advance. It is right unless it has a defect. */
export interface Submission {
  id: string;
  summary: string;
  /** Laid over the task's own. */
  files: Files;
  defect?: string;
}

export interface Task {
  id: string;
  kind: string;
  team: string;
  goal: string;
  files: Files;
  knowledge: Files;
  setup?: string;
  webSearch: boolean;
  grader: { command: string; expect?: string; files: Files; documents: string[]; timeoutSeconds: number };
  review?: ReviewTerms;
  submissions: Submission[];
  /** The files and folders that no agent may see. */
  hidden: string[];
  /** Changes when anything else does. */
  digest: string;
}

export type Suite = Omit<z.output<typeof suiteSchema>, 'grader'> & { tasks: Task[] };

interface SharedGrader {
  fields: GraderFields;
  files: Files;
  hidden: string[];
}

function digestOf(value: unknown): string {
  const text = JSON.stringify(value, (_name, part: unknown) => (part instanceof Map ? [...part] : part));
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

async function loadTask(file: string, shared: SharedGrader): Promise<Task> {
  const bad = (problem: string) => new EvalError(`${file}: ${problem}`);
  const id = path.parse(file).name;
  if (!ID.test(id)) throw bad(`its name is the task's id, so ${ID_RULE}.`);
  const written = await readYaml(file, taskSchema);
  const { command, expect, documents = [], timeoutSeconds = 60 } = { ...shared.fields, ...written.grader };
  if (command === undefined) throw bad('grader.command: it is missing, here and in suite.yaml.');
  const unread = documents.find((name) => !documentFormatOf(name));
  if (unread !== undefined) throw bad(`grader.documents: ${unread} is in no format that can be opened.`);

  const given = await readFileSet(written.files, file, 'files');
  const knowledge = await readFileSet(written.knowledge, file, 'knowledge');
  const nested = knowledge.files.keys().find((name) => name.includes('/'));
  if (nested !== undefined)
    throw bad(`knowledge: ${nested} is in a folder. Knowledge files have plain names.`);
  const grader = await readFileSet(written.grader.files, file, 'grader.files');
  const hidden = [...shared.hidden, await realpath(file), ...(grader.folder ? [grader.folder] : [])];
  const submissions: Submission[] = [];
  for (const [name, submission] of Object.entries(written.submissions)) {
    if (!ID.test(name)) throw bad(`submissions.${name}: ${ID_RULE}.`);
    const { files, folder } = await readFileSet(submission.files, file, `submissions.${name}.files`);
    submissions.push({ ...submission, id: name, files });
    if (folder) hidden.push(folder);
  }
  if (submissions.every(({ defect }) => defect !== undefined))
    throw bad('submissions: give a reference solution, which is one with no `defect`.');
  for (const { folder } of [given, knowledge]) {
    const shown = folder && hidden.find((secret) => contains(folder, secret));
    if (shown)
      throw bad(`agents are given ${folder}, which holds ${shown}. Keep graders and solutions apart.`);
  }

  const task = {
    ...{ ...written, id, submissions, files: given.files, knowledge: knowledge.files },
    grader: {
      command,
      expect,
      documents,
      timeoutSeconds,
      files: new Map([...shared.files, ...grader.files]),
    },
  };
  return { ...task, hidden, digest: digestOf(task) };
}

/** A folder with `suite.yaml`, and a file for each task in `tasks`. */
export async function loadSuite(folder: string): Promise<Suite> {
  const file = path.resolve(folder, 'suite.yaml');
  const { grader: fields, ...suite } = await readYaml(file, suiteSchema);
  const { files, folder: graders } = await readFileSet(fields.files, file, 'grader.files');
  const shared = { fields, files, hidden: [await realpath(file), ...(graders ? [graders] : [])] };
  const tasksFolder = path.resolve(folder, 'tasks');
  const names = (await readdir(tasksFolder).catch(() => [])).filter((name) => /^[^.].*\.ya?ml$/.test(name));
  if (names.length === 0) throw new EvalError(`The suite has no task. Put one in ${tasksFolder}/NAME.yaml.`);
  const tasks: Task[] = [];
  for (const name of names.toSorted()) {
    const task = await loadTask(path.join(tasksFolder, name), shared);
    if (tasks.some(({ id }) => id === task.id))
      throw new EvalError(`Two files in ${tasksFolder} are named ${task.id}. Keep one.`);
    tasks.push(task);
  }
  return { ...suite, tasks };
}

/** Each of `only` is a kind, a task's id, or `TASK/SUBMISSION`, which also leaves out its other submissions. */
export function selectTasks({ tasks }: Suite, only: string[] = []): (Task & { chosen: Submission[] })[] {
  const names = (task: Task, { id }: Submission) => [task.kind, task.id, `${task.id}/${id}`];
  const known = tasks.flatMap((task) => task.submissions.flatMap((submission) => names(task, submission)));
  const unknown = only.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const near = known.filter((name) => name.startsWith(`${unknown.split('/')[0] ?? ''}/`));
    const choices = new Set(near.length > 0 ? near : known.filter((name) => !name.includes('/')));
    throw new EvalError(`The suite has no "${unknown}". It has: ${[...choices].join(', ')}.`);
  }
  const isChosen = (task: Task, submission: Submission) =>
    only.length === 0 || names(task, submission).some((name) => only.includes(name));
  return tasks
    .map((task) => ({ ...task, chosen: task.submissions.filter((one) => isChosen(task, one)) }))
    .filter(({ chosen }) => chosen.length > 0);
}
