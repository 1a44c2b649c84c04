// Temporal runs every function exported here as a workflow, under its name. Open missions depend on the names,
// and on the order of each workflow's steps: guard a change with `patched`, and keep the saved histories passing.
export type { LifecycleActivities } from './activities.js';
export { mission } from './mission-workflow.js';
export { scheduledStart } from './scheduled-start-workflow.js';
