export { MusterlogClient } from './client.js';
export type { Directory } from './directory.js';
export { MusterlogError, RefusalError } from './errors.js';
export { checkOutFolder, FolderError, packFolder, unpackFolder } from './folder-archive.js';
export type * from './generated/inputs.js';
export type {
  Actor,
  AgentSummary,
  BuiltInTeam,
  Category,
  Cost,
  Delta,
  LiveThread,
  Message,
  MissionEvent,
  MissionSummary,
  PersonRequest,
  Plan,
  Repository,
  Result,
  Review,
  Schedule,
  System,
  Task,
  TeamSummary,
  Usage,
} from './generated/objects.js';
export { type EventOptions, hasEnded, isHeld, type Mission } from './mission-reads.js';
export type { Missions } from './missions.js';
export type { CallOptions, ClientOptions, CommandOptions, Receipt } from './options.js';
export type { Schedules } from './schedules.js';
