export type * from './commands.js';
export { directoryDecider } from './decide/decide-directory.js';
export type * from './events.js';
export * from './find-entries.js';
export * from './merge-patch.js';
export * from './mission-team.js';
export * from './records.js';
export * from './rights.js';
export * from './team-file.js';
