import type { Mission, Task } from './state.js';

/** It is one of several tries at the same thing, and the Leader has not chosen it. Its work is not merged. */
export const isCandidate = (task: Task): boolean => task.alternative !== undefined && !task.chosen;

/** Verified candidates that wait for the Leader's choice. */
export function candidatesOf({ tasks }: Mission): Task[] {
  return [...tasks.values()].filter((task) => task.state === 'done' && isCandidate(task));
}
