import {
  directoryDecider,
  knowledgeDecider,
  lessonsDecider,
  missionDecider,
  scheduleDecider,
  skillsDecider,
  threadDecider,
  whiteboardDecider,
  type Directory,
  type DirectoryCommand,
  type DirectoryEvent,
  type Knowledge,
  type KnowledgeCommand,
  type KnowledgeEvent,
  type LessonCommand,
  type LessonEvent,
  type Lessons,
  type Mission,
  type MissionCommand,
  type MissionEvent,
  type Schedule,
  type ScheduleCommand,
  type ScheduleEvent,
  type SkillCommand,
  type SkillEvent,
  type Skills,
  type Thread,
  type ThreadCommand,
  type ThreadEvent,
  type Whiteboard,
  type WhiteboardCommand,
  type WhiteboardEvent,
  protocolsDecider,
  type ProtocolCommand,
  type ProtocolEvent,
  type StoredProtocols,
  chatRecordDecider,
  chatsDecider,
  conversationDecider,
  conversationListDecider,
  deliveriesDecider,
  webhooksDecider,
  type ChatRecord,
  type ChatRecordEvent,
  type Chats,
  type ChatsCommand,
  type ChatsEvent,
  type Conversation,
  type ConversationCommand,
  type ConversationEvent,
  type ConversationList,
  type ConversationListEvent,
  type Listed,
  type Deliveries,
  type DeliveriesCommand,
  type DeliveriesEvent,
  type Webhooks,
  type WebhooksCommand,
  type WebhooksEvent,
} from '#domain';
import { CommandHandler } from './command-handler.js';
import type { EventLog, StoredCommit } from './ports/event-log.js';

/** One command handler for each kind of aggregate. A process has one of these. */
export class Aggregates {
  readonly missions: CommandHandler<Mission, MissionCommand, MissionEvent>;
  readonly threads: CommandHandler<Thread, ThreadCommand, ThreadEvent>;
  readonly schedules: CommandHandler<Schedule, ScheduleCommand, ScheduleEvent>;
  readonly directory: CommandHandler<Directory, DirectoryCommand, DirectoryEvent>;

  readonly conversations: CommandHandler<Conversation, ConversationCommand, ConversationEvent>;
  readonly conversationList: CommandHandler<ConversationList, Listed, ConversationListEvent>;
  readonly chats: CommandHandler<Chats, ChatsCommand, ChatsEvent>;
  readonly chatRecords: CommandHandler<ChatRecord, ChatRecordEvent, ChatRecordEvent>;
  readonly webhooks: CommandHandler<Webhooks, WebhooksCommand, WebhooksEvent>;
  readonly deliveries: CommandHandler<Deliveries, DeliveriesCommand, DeliveriesEvent>;

  readonly lessons: CommandHandler<Lessons, LessonCommand, LessonEvent>;
  readonly skills: CommandHandler<Skills, SkillCommand, SkillEvent>;
  readonly whiteboards: CommandHandler<Whiteboard, WhiteboardCommand, WhiteboardEvent>;
  readonly knowledge: CommandHandler<Knowledge, KnowledgeCommand, KnowledgeEvent>;

  readonly protocols: CommandHandler<StoredProtocols, ProtocolCommand, ProtocolEvent>;

  constructor(log: EventLog, clock?: () => number) {
    this.missions = new CommandHandler(log, missionDecider, clock);
    this.threads = new CommandHandler(log, threadDecider, clock);
    this.schedules = new CommandHandler(log, scheduleDecider, clock);
    this.directory = new CommandHandler(log, directoryDecider, clock);
    this.conversations = new CommandHandler(log, conversationDecider, clock);
    this.conversationList = new CommandHandler(log, conversationListDecider, clock);
    this.chats = new CommandHandler(log, chatsDecider, clock);
    this.chatRecords = new CommandHandler(log, chatRecordDecider, clock);
    this.webhooks = new CommandHandler(log, webhooksDecider, clock);
    this.deliveries = new CommandHandler(log, deliveriesDecider, clock);
    this.protocols = new CommandHandler(log, protocolsDecider, clock);
    this.lessons = new CommandHandler(log, lessonsDecider, clock);
    this.skills = new CommandHandler(log, skillsDecider, clock);
    this.whiteboards = new CommandHandler(log, whiteboardDecider, clock);
    this.knowledge = new CommandHandler(log, knowledgeDecider, clock);
  }

  observe(stored: StoredCommit): void {
    const { kind } = stored.commit.aggregate;
    if (kind === 'mission') this.missions.observe(stored);
    if (kind === 'thread') this.threads.observe(stored);
    if (kind === 'conversation') this.conversations.observe(stored);
  }
}
