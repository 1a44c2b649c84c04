export { MusterlogClient } from './client.js';
export type { Copies, ForkOptions, Imported, Origin } from './copies.js';
export type { Directory } from './directory.js';
export { MusterlogError, RefusalError } from './errors.js';
export { checkOutFolder, FolderError, packFolder, unpackFolder } from './folder-archive.js';
export type * from './generated/inputs.js';
export type {
  Actor,
  AgentSummary,
  ApiKey,
  ChatAccess,
  Conversation,
  ConversationEntry,
  ConversationUpdate,
  Webhook,
  WebhookDelivery,
  BuiltInTeam,
  Category,
  ChangedFile,
  CheckResult,
  Cost,
  Delta,
  EnvironmentChange,
  KnowledgeFile,
  Lesson,
  LiveThread,
  Me,
  Message,
  MissionEvent,
  MissionSummary,
  Note,
  NoteSummary,
  Overhead,
  Passage,
  Passages,
  Persona,
  PersonRequest,
  Plan,
  Pool,
  Protocol,
  ProtocolRun,
  Repository,
  Result,
  Review,
  Schedule,
  SimulatedEnvironment,
  SimulatedPoll,
  SimulatedPopulation,
  Skill,
  SkillProposal,
  SkillSummary,
  SkillVersion,
  Source,
  System,
  Task,
  TeamSummary,
  Usage,
  Work,
} from './generated/objects.js';
export type { Conversations } from './conversations.js';
export type { Keys } from './keys.js';
export type { Webhooks } from './webhooks.js';
export type { Knowledge, KnowledgeOwner } from './knowledge.js';
export type { LessonOwner, Lessons } from './lessons.js';
export { type EventOptions, hasEnded, isHeld, type Mission } from './mission-reads.js';
export type { Missions } from './missions.js';
export type { CallOptions, ClientOptions, CommandOptions, Receipt } from './options.js';
export type { Protocols } from './protocols.js';
export type { Erasure, ParkedCommit, PastMission, Replay } from './generated/objects.js';
export type { ReplayOptions, Replays } from './replays.js';
export type { Schedules } from './schedules.js';
export type { EnvironmentEdit, EnvironmentEvent, Simulation, StateChange } from './simulation.js';
export { packSkill, unpackSkill } from './skill-folder.js';
export type { Skills } from './skills.js';
export type { Whiteboard } from './whiteboard.js';
export { describeRequest, needsPerson, progressOf } from './standing.js';
