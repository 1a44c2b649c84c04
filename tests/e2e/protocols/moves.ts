import type { Run } from '../rig/rig.js';
import { use } from '../rig/scripts.js';

export const REASONS = {
  why: 'The parts are apart.',
  verification: 'By the criteria.',
  stop: 'Once all pass.',
};

export const under = (name: string, tasks: object[] = [], more = {}) =>
  use('submit_plan', { protocol: { name, ...REASONS }, criteria: ['The goal is met'], tasks, ...more });

export const write = (path: string, content = '') => use('write_file', { path, content });
export const nothingNew = (summary = 'Nothing to report.') =>
  use('submit_work', { summary, nothingNew: true });

/** The tasks in the order in which they began. Those that began before any of them was done share a group. */
export async function wavesOf(run: Run) {
  const waves: string[][] = [[]];
  for (const { type, task, attempt } of (await run.commits()).flatMap(({ commit }) => commit.events)) {
    if (type === 'attemptStarted' && attempt === 1) waves.at(-1)!.push(task);
    if (type === 'taskDone' && waves.at(-1)!.length > 0) waves.push([]);
  }
  return waves.filter(({ length }) => length > 0).map((wave) => wave.join(' '));
}
