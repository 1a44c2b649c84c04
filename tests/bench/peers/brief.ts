// What the peers' agents are told and given. It is the least that the script needs, and far less than Musterlog sends.
import { readFile } from 'node:fs/promises';
import path from 'node:path';

export const NOTES = 'Findings so far, line by line. '.repeat(67).slice(0, 2048);
export const GOAL = 'Do the eight parts, and merge them.';
export const PROMPTS = {
  leader: 'Plan the work, then merge it.',
  worker: 'Do your task.',
  verifier: 'Check the work.',
};

export const verifierBrief = (criteria: string[]) =>
  `## Criteria\n\n${criteria.map((text, index) => `${index + 1}. ${text}`).join('\n')}`;

export const WORK_TOOLS = {
  read_whiteboard: () => Promise.resolve(NOTES),
  read_file: (file: string) => readFile(path.join(process.env.WORKSPACE!, file), 'utf8'),
};

export function checkPassed(verdict: string) {
  if (verdict !== 'pass') throw new Error(`The verdict is ${verdict}.`);
}

/** Starts that many missions at once, and gives the milliseconds until the last has ended. */
export const timed = (mission: (workload) => Promise<unknown>) => async (count: number, workload) => {
  const start = performance.now();
  await Promise.all(Array.from({ length: count }, () => mission(workload)));
  return performance.now() - start;
};
