// Written by libs/client/codegen/generate.ts. Do not edit.
import type {
  AgentChanges,
  ApiKeyInput,
  AttachmentInput,
  CostDimension,
  LessonScopeKind,
  LessonStatus,
  MemberChanges,
  MemberInput,
  MissionInput,
  MissionStatus,
  OnClash,
  OverrideVerdict,
  ProposalStatus,
  RefusalCode,
  RepositoryInput,
  Role,
  SearchMode,
  SettingsInput,
  TeamChanges,
  TimingInput,
  WebhookInput,
} from './inputs.js';
import type {
  AgentSummary,
  ApiKey,
  BuiltInTeam,
  Category,
  ChangedFile,
  ChatAccess,
  CheckResult,
  Conversation,
  ConversationEntry,
  ConversationUpdate,
  Cost,
  Delta,
  EnvironmentChange,
  Erasure,
  KnowledgeFile,
  Lesson,
  LiveThread,
  Me,
  MemoryOutcome,
  Message,
  MissionEvent,
  MissionOutcome,
  MissionState,
  MissionSummary,
  Note,
  NoteSummary,
  Origin,
  PageInfo,
  ParkedCommit,
  Passages,
  PastMission,
  Pool,
  Protocol,
  Refusal,
  Replay,
  Repository,
  Review,
  Schedule,
  ScheduleOutcome,
  SimulatedEnvironment,
  SimulatedPoll,
  SimulatedPopulation,
  Skill,
  SkillProposal,
  SkillSummary,
  Source,
  System,
  Task,
  TeamSummary,
  Webhook,
  WebhookDelivery,
} from './objects.js';

export interface Operations {
  startMission: { variables: { input: MissionInput; key: string }; data: { receipt: MissionOutcome } };
  prompt: {
    variables: { mission: string; text: string; to?: string; interrupt?: boolean; key: string };
    data: { receipt: MissionOutcome };
  };
  spawn: {
    variables: { mission: string; brief: string; agent?: string; consult?: boolean; key: string };
    data: { receipt: MissionOutcome };
  };
  abort: { variables: { mission: string; target: string; key: string }; data: { receipt: MissionOutcome } };
  kill: {
    variables: { mission: string; target: string; reason?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  pause: { variables: { mission: string; key: string }; data: { receipt: MissionOutcome } };
  resume: { variables: { mission: string; key: string }; data: { receipt: MissionOutcome } };
  stop: { variables: { mission: string; reason?: string; key: string }; data: { receipt: MissionOutcome } };
  approve: {
    variables: { mission: string; request?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  reject: {
    variables: { mission: string; request?: string; comment?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  answer: {
    variables: { mission: string; text: string; request?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  override: {
    variables: { mission: string; verdict: OverrideVerdict; note: string; task?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  changeLead: {
    variables: { mission: string; agent: string; key: string };
    data: { receipt: MissionOutcome };
  };
  changeSettings: {
    variables: { mission: string; settings: SettingsInput; key: string };
    data: { receipt: MissionOutcome };
  };
  signal: {
    variables: { mission: string; name: string; data?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  createSchedule: {
    variables: { input: MissionInput; timing: TimingInput; key: string };
    data: { receipt: ScheduleOutcome };
  };
  pauseSchedule: { variables: { schedule: string; key: string }; data: { receipt: ScheduleOutcome } };
  resumeSchedule: { variables: { schedule: string; key: string }; data: { receipt: ScheduleOutcome } };
  deleteSchedule: { variables: { schedule: string; key: string }; data: { receipt: ScheduleOutcome } };
  joinMission: {
    variables: { mission: string; agent: string; role?: Role; replaces?: string; key: string };
    data: { receipt: MissionOutcome };
  };
  forkMission: {
    variables: {
      mission: string;
      position: number;
      model?: string;
      agents?: string[];
      instruction?: string;
      budgetUsd?: number;
      budgetTokens?: number;
      resume?: boolean;
      key: string;
    };
    data: { receipt: MissionOutcome };
  };
  origin: {
    variables: { id: string };
    data: {
      mission: {
        /** Null for a mission that began here. */
        origin: Origin | null;
      } | null;
    };
  };
  signer: { variables: Record<string, never>; data: { signer: string | null } };
  conversations: {
    variables: { team?: string; first?: number; after?: string };
    data: { conversations: Conversation[] };
  };
  deskConversation: { variables: { id: string }; data: { conversation: Conversation } };
  conversationEntries: {
    variables: { id: string; last?: number; before?: number };
    data: {
      conversation: {
        /** The latest, oldest first. */
        entries: ConversationEntry[];
      };
    };
  };
  conversationUpdates: {
    variables: { id: string; after?: number };
    data: { conversationUpdates: ConversationUpdate };
  };
  openConversation: {
    variables: { team?: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: { code: RefusalCode; message: string } | null;
      };
    };
  };
  say: {
    variables: {
      id: string;
      text?: string;
      files?: AttachmentInput[];
      replyTo?: number;
      choice?: string;
      key: string;
    };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: { code: RefusalCode; message: string } | null;
      };
    };
  };
  chatAccess: { variables: Record<string, never>; data: { chatAccess: ChatAccess } };
  pairChatUser: {
    variables: { code: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: { code: RefusalCode; message: string } | null;
      };
    };
  };
  unpairChatUser: {
    variables: { user: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: { code: RefusalCode; message: string } | null;
      };
    };
  };
  webhooks: { variables: Record<string, never>; data: { webhooks: Webhook[] } };
  webhookDeliveries: {
    variables: { webhook: string; mission: string };
    data: { webhookDeliveries: WebhookDelivery[] };
  };
  createWebhook: {
    variables: { input: WebhookInput; key: string };
    data: {
      created: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** For the signatures. Only a creation gives it. */
        secret: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: { code: RefusalCode; message: string } | null;
      };
    };
  };
  deleteWebhook: {
    variables: { webhook: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: { code: RefusalCode; message: string } | null;
      };
    };
  };
  agents: {
    variables: { search?: string; after?: string };
    data: { agents: { nodes: AgentSummary[]; pageInfo: PageInfo } };
  };
  agent: { variables: { id: string }; data: { agent: AgentSummary | null } };
  teams: {
    variables: { search?: string; after?: string };
    data: { teams: { nodes: TeamSummary[]; pageInfo: PageInfo } };
  };
  categories: { variables: Record<string, never>; data: { categories: Category[] } };
  repositories: { variables: Record<string, never>; data: { repositories: Repository[] } };
  exportAgent: { variables: { id: string }; data: { yaml: string | null } };
  exportTeam: { variables: { id: string }; data: { yaml: string | null } };
  importAgent: {
    variables: { yaml: string; onClash?: OnClash; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** What an import renamed or replaced. */
        notes: string[];
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  importTeam: {
    variables: { yaml: string; onClash?: OnClash; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** What an import renamed or replaced. */
        notes: string[];
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  updateAgent: {
    variables: { agent: string; changes: AgentChanges; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  deleteAgent: {
    variables: { agent: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  updateTeam: {
    variables: { team: string; changes: TeamChanges; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  deleteTeam: {
    variables: { team: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  addMember: {
    variables: { team: string; member: MemberInput; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  updateMember: {
    variables: { team: string; agent: string; changes: MemberChanges; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  removeMember: {
    variables: { team: string; agent: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  createCategory: {
    variables: { name: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  renameCategory: {
    variables: { category: string; name: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  deleteCategory: {
    variables: { category: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  createRepository: {
    variables: { input: RepositoryInput; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  deleteRepository: {
    variables: { repository: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  me: { variables: Record<string, never>; data: { me: Me } };
  apiKeys: { variables: Record<string, never>; data: { apiKeys: ApiKey[] } };
  createApiKey: {
    variables: { input: ApiKeyInput; key: string };
    data: {
      created: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Given once, to the request that made the key. A repeat of that request gets null. */
        secret: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  revokeApiKey: {
    variables: { name: string; key: string };
    data: {
      receipt: {
        /** What the command made or changed. Null after a refusal. */
        id: string | null;
        /** The command's place in the log. Null after a refusal. */
        cursor: string | null;
        /** Null if the command was accepted, and is durable. */
        refusal: Refusal | null;
      };
    };
  };
  lessons: {
    variables: {
      scope?: LessonScopeKind;
      owner?: string;
      status?: LessonStatus[];
      mission?: string;
      after?: string;
    };
    data: { lessons: { nodes: Lesson[]; pageInfo: PageInfo } };
  };
  lesson: { variables: { id: string }; data: { lesson: Lesson | null } };
  skills: { variables: { after?: string }; data: { skills: { nodes: SkillSummary[]; pageInfo: PageInfo } } };
  skill: { variables: { id: string }; data: { skill: Skill | null } };
  skillText: {
    variables: { id: string };
    data: {
      skill: {
        /** The one in use. */
        current: {
          number: number;
          content: {
            /** Its SKILL.md. */
            text: string;
          };
        };
      } | null;
    };
  };
  skillTexts: {
    variables: { id: string };
    data: {
      skill: {
        /** Newest first. */
        versions: {
          number: number;
          content: {
            /** Its SKILL.md. */
            text: string;
          };
        }[];
      } | null;
    };
  };
  skillProposals: {
    variables: { status?: ProposalStatus[]; mission?: string; after?: string };
    data: { skillProposals: { nodes: SkillProposal[]; pageInfo: PageInfo } };
  };
  knowledge: {
    variables: { team?: string; mission?: string; after?: string };
    data: { knowledge: { nodes: KnowledgeFile[]; pageInfo: PageInfo } };
  };
  searchKnowledge: {
    variables: {
      team?: string;
      mission?: string;
      query: string;
      file?: string;
      mode?: SearchMode;
      limit?: number;
    };
    data: { searchKnowledge: Passages };
  };
  readKnowledge: {
    variables: { team?: string; mission?: string; file: string; from?: number; limit?: number };
    data: { readKnowledge: Passages };
  };
  addLesson: {
    variables: { text: string; scope: LessonScopeKind; owner?: string; key: string };
    data: { receipt: MemoryOutcome };
  };
  editLesson: { variables: { lesson: string; text: string; key: string }; data: { receipt: MemoryOutcome } };
  confirmLesson: { variables: { lesson: string; key: string }; data: { receipt: MemoryOutcome } };
  withdrawLesson: { variables: { lesson: string; key: string }; data: { receipt: MemoryOutcome } };
  saveSkill: { variables: { text: string; key: string }; data: { receipt: MemoryOutcome } };
  restoreSkill: {
    variables: { name: string; version: number; key: string };
    data: { receipt: MemoryOutcome };
  };
  deleteSkill: { variables: { name: string; key: string }; data: { receipt: MemoryOutcome } };
  decideSkillProposal: {
    variables: { proposal: string; accept: boolean; key: string };
    data: { receipt: MemoryOutcome };
  };
  removeKnowledge: {
    variables: { team?: string; mission?: string; file: string; key: string };
    data: { receipt: MemoryOutcome };
  };
  whiteboard: {
    variables: { id: string; after?: string };
    data: { mission: { page: { nodes: NoteSummary[]; pageInfo: PageInfo } } | null };
  };
  note: { variables: { id: string; name: string }; data: { mission: { note: Note | null } | null } };
  sources: {
    variables: { id: string; after?: string };
    data: { mission: { page: { nodes: Source[]; pageInfo: PageInfo } } | null };
  };
  reviews: {
    variables: { id: string; after?: string };
    data: { mission: { page: { nodes: Review[]; pageInfo: PageInfo } } | null };
  };
  baseline: {
    variables: { id: string };
    data: {
      mission: {
        /** The checks on the untouched files. Null until they have run. */
        baseline: CheckResult[] | null;
      } | null;
    };
  };
  changedFiles: {
    variables: { id: string; after?: string };
    data: {
      mission: {
        /** From the files that it began with to those of its latest result, or else to the merged work. */
        changes: {
          /** By path. */
          files: { nodes: ChangedFile[]; pageInfo: PageInfo };
        } | null;
      } | null;
    };
  };
  writeNote: {
    variables: {
      mission: string;
      name: string;
      text: string;
      summary?: string;
      append?: boolean;
      basedOn?: number;
      key: string;
    };
    data: { receipt: MemoryOutcome };
  };
  eraseNote: {
    variables: { mission: string; name: string; basedOn?: number; key: string };
    data: { receipt: MemoryOutcome };
  };
  pools: { variables: Record<string, never>; data: { pools: Pool[] } };
  protocols: { variables: Record<string, never>; data: { protocols: Protocol[] } };
  saveProtocol: { variables: { yaml: string; key: string }; data: { receipt: MemoryOutcome } };
  deleteProtocol: { variables: { name: string; key: string }; data: { receipt: MemoryOutcome } };
  mission: {
    variables: { id: string };
    data: {
      mission:
        | (MissionState & {
            /** In the order in which they were planned. */
            tasks: { nodes: Task[]; pageInfo: PageInfo };
          })
        | null;
    };
  };
  missions: {
    variables: { status?: MissionStatus[]; team?: string; after?: string };
    data: { missions: { nodes: MissionSummary[]; pageInfo: PageInfo } };
  };
  tasks: {
    variables: { id: string; cycle?: number; after?: string };
    data: {
      mission: {
        /** In the order in which they were planned. */
        page: { nodes: Task[]; pageInfo: PageInfo };
      } | null;
    };
  };
  events: {
    variables: {
      id: string;
      types?: string[];
      aggregate?: string;
      actor?: string;
      task?: string;
      from?: number;
      to?: number;
      containing?: string;
      after?: string;
    };
    data: {
      mission: {
        /** The mission's and its threads', in the log's order. */
        page: { nodes: MissionEvent[]; pageInfo: PageInfo };
      } | null;
    };
  };
  conversation: {
    variables: { id: string; newestFirst?: boolean; first?: number; after?: string };
    data: { mission: { page: { nodes: Message[]; pageInfo: PageInfo } } | null };
  };
  costs: {
    variables: { id: string; by: CostDimension; after?: string };
    data: {
      mission: {
        /** Over all cycles, in the order of their keys. */
        page: { nodes: Cost[]; pageInfo: PageInfo };
      } | null;
    };
  };
  review: { variables: { id: string; review: string }; data: { mission: { review: Review | null } | null } };
  liveThreads: {
    variables: { id: string };
    data: {
      mission: {
        /** What each open thread does now. It asks the runners. */
        liveThreads: LiveThread[];
      } | null;
    };
  };
  schedule: { variables: { id: string }; data: { schedule: Schedule | null } };
  schedules: {
    variables: { after?: string };
    data: { schedules: { nodes: Schedule[]; pageInfo: PageInfo } };
  };
  system: { variables: Record<string, never>; data: { system: System } };
  builtInTeams: { variables: Record<string, never>; data: { builtInTeams: BuiltInTeam[] } };
  missionChanged: {
    variables: { id: string; statusOnly?: boolean };
    data: {
      missionChanged: MissionState & {
        /** In the order in which they were planned. */
        tasks: { nodes: Task[]; pageInfo: PageInfo };
      };
    };
  };
  missionEvents: {
    variables: {
      id: string;
      types?: string[];
      aggregate?: string;
      actor?: string;
      task?: string;
      from?: number;
      to?: number;
      containing?: string;
      after?: string;
    };
    data: { missionEvents: MissionEvent };
  };
  missionDeltas: { variables: { id: string }; data: { missionDeltas: Delta } };
  lastPosition: {
    variables: { id: string };
    data: {
      mission: {
        /** That of its latest commit. */
        position: number;
      } | null;
    };
  };
  stateAt: {
    variables: { id: string; position: number };
    data: {
      mission: {
        /** The mission as it was at a position. */
        stateAt: PastMission;
      } | null;
    };
  };
  causes: {
    variables: { id: string; position: number };
    data: {
      mission: {
        /** The events at a position, then those of the commit that prompted it, and so on back, up to 200. A thread's step was prompted by the request for its turn. */
        causes: MissionEvent[];
      } | null;
    };
  };
  replays: { variables: Record<string, never>; data: { replays: Replay[] } };
  rebuildReadModels: {
    variables: { key: string };
    data: {
      started: {
        refusal: Refusal | null;
        /** Null after a refusal. If one of this kind was running, it is that one. */
        replay: Replay | null;
      };
    };
  };
  checkReadModels: {
    variables: { key: string };
    data: {
      started: {
        refusal: Refusal | null;
        /** Null after a refusal. If one of this kind was running, it is that one. */
        replay: Replay | null;
      };
    };
  };
  parkedCommits: { variables: Record<string, never>; data: { parkedCommits: ParkedCommit[] } };
  retryParkedCommits: { variables: Record<string, never>; data: { retryParkedCommits: ParkedCommit[] } };
  eraseMission: { variables: { mission: string; key: string }; data: { receipt: MissionOutcome } };
  erasure: { variables: { mission: string }; data: { erasure: Erasure | null } };
  environment: {
    variables: { id: string };
    data: { mission: { environment: SimulatedEnvironment | null } | null };
  };
  environmentChanges: {
    variables: { id: string; after?: string };
    data: {
      mission: {
        /** Newest first. */
        page: { nodes: EnvironmentChange[]; pageInfo: PageInfo };
      } | null;
    };
  };
  population: {
    variables: { id: string };
    data: { mission: { population: SimulatedPopulation | null } | null };
  };
  simulatedPolls: {
    variables: { id: string; after?: string };
    data: {
      mission: {
        /** Newest first. */
        page: { nodes: SimulatedPoll[]; pageInfo: PageInfo };
      } | null;
    };
  };
  samplePopulation: { variables: { population: unknown }; data: { samplePopulation: SimulatedPopulation } };
  editEnvironment: {
    variables: {
      mission: string;
      description?: string;
      state?: unknown;
      schema?: unknown;
      basedOn?: number;
      key: string;
    };
    data: { receipt: MissionOutcome };
  };
  injectEvent: {
    variables: {
      mission: string;
      name: string;
      data?: string;
      changes?: unknown;
      at?: string;
      afterSeconds?: number;
      key: string;
    };
    data: { receipt: MissionOutcome };
  };
  cancelEvent: {
    variables: { mission: string; event: string; key: string };
    data: { receipt: MissionOutcome };
  };
  setPopulation: {
    variables: { mission: string; population: unknown; key: string };
    data: { receipt: MissionOutcome };
  };
}

export const DOCUMENTS: Record<keyof Operations, string> = {
  startMission:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation startMission($input:MissionInput!$key:String!){receipt:startMission(input:$input idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  prompt:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation prompt($mission:ID!$text:String!$to:String$interrupt:Boolean$key:String!){receipt:prompt(mission:$mission text:$text to:$to interrupt:$interrupt idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  spawn:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation spawn($mission:ID!$brief:String!$agent:ID$consult:Boolean$key:String!){receipt:spawn(mission:$mission brief:$brief agent:$agent consult:$consult idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  abort:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation abort($mission:ID!$target:String!$key:String!){receipt:abort(mission:$mission target:$target idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  kill: 'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation kill($mission:ID!$target:String!$reason:String$key:String!){receipt:kill(mission:$mission target:$target reason:$reason idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  pause:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation pause($mission:ID!$key:String!){receipt:pause(mission:$mission idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  resume:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation resume($mission:ID!$key:String!){receipt:resume(mission:$mission idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  stop: 'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation stop($mission:ID!$reason:String$key:String!){receipt:stop(mission:$mission reason:$reason idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  approve:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation approve($mission:ID!$request:ID$key:String!){receipt:approve(mission:$mission request:$request idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  reject:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation reject($mission:ID!$request:ID$comment:String$key:String!){receipt:reject(mission:$mission request:$request comment:$comment idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  answer:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation answer($mission:ID!$text:String!$request:ID$key:String!){receipt:answer(mission:$mission text:$text request:$request idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  override:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation override($mission:ID!$verdict:OverrideVerdict!$note:String!$task:ID$key:String!){receipt:override(mission:$mission verdict:$verdict note:$note task:$task idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  changeLead:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation changeLead($mission:ID!$agent:ID!$key:String!){receipt:changeLead(mission:$mission agent:$agent idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  changeSettings:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation changeSettings($mission:ID!$settings:SettingsInput!$key:String!){receipt:changeSettings(mission:$mission settings:$settings idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  signal:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation signal($mission:ID!$name:String!$data:String$key:String!){receipt:signal(mission:$mission name:$name data:$data idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  createSchedule:
    'fragment ScheduleOutcome on ScheduleReceipt{id cursor refusal{...Refusal}}mutation createSchedule($input:MissionInput!$timing:TimingInput!$key:String!){receipt:createSchedule(input:$input timing:$timing idempotencyKey:$key){...ScheduleOutcome}}fragment Refusal on Refusal{code message}',
  pauseSchedule:
    'fragment ScheduleOutcome on ScheduleReceipt{id cursor refusal{...Refusal}}mutation pauseSchedule($schedule:ID!$key:String!){receipt:pauseSchedule(schedule:$schedule idempotencyKey:$key){...ScheduleOutcome}}fragment Refusal on Refusal{code message}',
  resumeSchedule:
    'fragment ScheduleOutcome on ScheduleReceipt{id cursor refusal{...Refusal}}mutation resumeSchedule($schedule:ID!$key:String!){receipt:resumeSchedule(schedule:$schedule idempotencyKey:$key){...ScheduleOutcome}}fragment Refusal on Refusal{code message}',
  deleteSchedule:
    'fragment ScheduleOutcome on ScheduleReceipt{id cursor refusal{...Refusal}}mutation deleteSchedule($schedule:ID!$key:String!){receipt:deleteSchedule(schedule:$schedule idempotencyKey:$key){...ScheduleOutcome}}fragment Refusal on Refusal{code message}',
  joinMission:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation joinMission($mission:ID!$agent:ID!$role:Role$replaces:ID$key:String!){receipt:joinMission(mission:$mission agent:$agent role:$role replaces:$replaces idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  forkMission:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}mutation forkMission($mission:ID!$position:Int!$model:String$agents:[ID!]$instruction:String$budgetUsd:Float$budgetTokens:Long$resume:Boolean$key:String!){receipt:forkMission(mission:$mission position:$position model:$model agents:$agents instruction:$instruction budgetUsd:$budgetUsd budgetTokens:$budgetTokens resume:$resume idempotencyKey:$key){...MissionOutcome}}fragment Refusal on Refusal{code message}',
  origin:
    'fragment Origin on Origin{kind mission position signer}query origin($id:ID!){mission(id:$id){origin{...Origin}}}',
  signer: 'query signer{signer}',
  conversations:
    'fragment Conversation on Conversation{id version team title openedAt updatedAt busy openChoices missions tokens usd place{channel chat thread}openedBy{kind id channel}}query conversations($team:ID$first:Int$after:ID){conversations(team:$team first:$first after:$after){...Conversation}}',
  deskConversation:
    'fragment Conversation on Conversation{id version team title openedAt updatedAt busy openChoices missions tokens usd place{channel chat thread}openedBy{kind id channel}}query deskConversation($id:ID!){conversation(conversation:$id){...Conversation}}',
  conversationEntries:
    'fragment ConversationEntry on ConversationEntry{number revision kind at text name replyTo mission request settled from{kind id channel}files{name problem}choices{id label}output{snapshot paths more}}query conversationEntries($id:ID!$last:Int$before:Int){conversation(conversation:$id){entries(last:$last before:$before){...ConversationEntry}}}',
  conversationUpdates:
    'fragment ConversationEntry on ConversationEntry{number revision kind at text name replyTo mission request settled from{kind id channel}files{name problem}choices{id label}output{snapshot paths more}}fragment ConversationUpdate on ConversationUpdate{version busy entries{...ConversationEntry}}subscription conversationUpdates($id:ID!$after:Int){conversationUpdates(conversation:$id after:$after){...ConversationUpdate}}',
  openConversation:
    'mutation openConversation($team:String$key:String!){receipt:openConversation(team:$team idempotencyKey:$key){id cursor refusal{code message}}}',
  say: 'mutation say($id:ID!$text:String$files:[AttachmentInput!]$replyTo:Int$choice:ID$key:String!){receipt:say(conversation:$id text:$text files:$files replyTo:$replyTo choice:$choice idempotencyKey:$key){id cursor refusal{code message}}}',
  chatAccess:
    'fragment ChatAccess on ChatAccess{channels users{id name pairedAt pairedBy}waiting{user name expiresAt}}query chatAccess{chatAccess{...ChatAccess}}',
  pairChatUser:
    'mutation pairChatUser($code:String!$key:String!){receipt:pairChatUser(code:$code idempotencyKey:$key){id cursor refusal{code message}}}',
  unpairChatUser:
    'mutation unpairChatUser($user:ID!$key:String!){receipt:unpairChatUser(user:$user idempotencyKey:$key){id cursor refusal{code message}}}',
  webhooks:
    'fragment Webhook on Webhook{id kind name team goal approvePlans budgetUsd budgetTokens mission url reports createdAt createdBy}query webhooks{webhooks{...Webhook}}',
  webhookDeliveries:
    'fragment WebhookDelivery on WebhookDelivery{body tries nextTryAt problem}query webhookDeliveries($webhook:ID!$mission:ID!){webhookDeliveries(webhook:$webhook mission:$mission){...WebhookDelivery}}',
  createWebhook:
    'mutation createWebhook($input:WebhookInput!$key:String!){created:createWebhook(input:$input idempotencyKey:$key){id cursor secret refusal{code message}}}',
  deleteWebhook:
    'mutation deleteWebhook($webhook:ID!$key:String!){receipt:deleteWebhook(webhook:$webhook idempotencyKey:$key){id cursor refusal{code message}}}',
  agents:
    'fragment AgentSummary on Agent{id name position model modelProblem speciality skills toolkits mcpServers checks finalChecks teams{id}}query agents($search:String$after:String){agents(search:$search after:$after first:100){nodes{...AgentSummary}pageInfo{...PageInfo}}}fragment PageInfo on PageInfo{endCursor hasNextPage}',
  agent:
    'fragment AgentSummary on Agent{id name position model modelProblem speciality skills toolkits mcpServers checks finalChecks teams{id}}query agent($id:ID!){agent(id:$id){...AgentSummary}}',
  teams:
    'fragment TeamSummary on Team{id name purpose lead live memberCount modelProblem category{name}}query teams($search:String$after:String){teams(search:$search after:$after first:100){nodes{...TeamSummary}pageInfo{...PageInfo}}}fragment PageInfo on PageInfo{endCursor hasNextPage}',
  categories: 'fragment Category on Category{id name teamCount}query categories{categories{...Category}}',
  repositories:
    'fragment Repository on Repository{id name path setup checks protect}query repositories{repositories{...Repository}}',
  exportAgent: 'query exportAgent($id:ID!){yaml:exportAgent(id:$id)}',
  exportTeam: 'query exportTeam($id:ID!){yaml:exportTeam(id:$id)}',
  importAgent:
    'mutation importAgent($yaml:String!$onClash:OnClash$key:String!){receipt:importAgent(yaml:$yaml onClash:$onClash idempotencyKey:$key){id cursor notes refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  importTeam:
    'mutation importTeam($yaml:String!$onClash:OnClash$key:String!){receipt:importTeam(yaml:$yaml onClash:$onClash idempotencyKey:$key){id cursor notes refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  updateAgent:
    'mutation updateAgent($agent:ID!$changes:AgentChanges!$key:String!){receipt:updateAgent(agent:$agent changes:$changes idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  deleteAgent:
    'mutation deleteAgent($agent:ID!$key:String!){receipt:deleteAgent(agent:$agent idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  updateTeam:
    'mutation updateTeam($team:ID!$changes:TeamChanges!$key:String!){receipt:updateTeam(team:$team changes:$changes idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  deleteTeam:
    'mutation deleteTeam($team:ID!$key:String!){receipt:deleteTeam(team:$team idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  addMember:
    'mutation addMember($team:ID!$member:MemberInput!$key:String!){receipt:addMember(team:$team member:$member idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  updateMember:
    'mutation updateMember($team:ID!$agent:ID!$changes:MemberChanges!$key:String!){receipt:updateMember(team:$team agent:$agent changes:$changes idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  removeMember:
    'mutation removeMember($team:ID!$agent:ID!$key:String!){receipt:removeMember(team:$team agent:$agent idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  createCategory:
    'mutation createCategory($name:String!$key:String!){receipt:createCategory(name:$name idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  renameCategory:
    'mutation renameCategory($category:ID!$name:String!$key:String!){receipt:renameCategory(category:$category name:$name idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  deleteCategory:
    'mutation deleteCategory($category:ID!$key:String!){receipt:deleteCategory(category:$category idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  createRepository:
    'mutation createRepository($input:RepositoryInput!$key:String!){receipt:createRepository(input:$input idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  deleteRepository:
    'mutation deleteRepository($repository:ID!$key:String!){receipt:deleteRepository(repository:$repository idempotencyKey:$key){id cursor refusal{...Refusal}}}fragment Refusal on Refusal{code message}',
  me: 'fragment Me on Me{id role teams}query me{me{...Me}}',
  apiKeys:
    'fragment ApiKey on ApiKey{name role teams agent status createdAt createdBy expiresAt revokedAt revokedBy}query apiKeys{apiKeys{...ApiKey}}',
  createApiKey:
    'fragment Refusal on Refusal{code message}mutation createApiKey($input:ApiKeyInput!$key:String!){created:createApiKey(input:$input idempotencyKey:$key){id cursor secret refusal{...Refusal}}}',
  revokeApiKey:
    'fragment Refusal on Refusal{code message}mutation revokeApiKey($name:ID!$key:String!){receipt:revokeApiKey(name:$name idempotencyKey:$key){id cursor refusal{...Refusal}}}',
  lessons:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Work on Work{mission task thread agent exposed}fragment Lesson on Lesson{id text status revision recalls createdAt updatedAt scope{kind id}sources{kind at outcome by{...Actor}work{...Work}}}query lessons($scope:LessonScopeKind$owner:ID$status:[LessonStatus!]$mission:ID$after:String){lessons(scope:$scope owner:$owner status:$status mission:$mission after:$after first:100){nodes{...Lesson}pageInfo{...PageInfo}}}',
  lesson:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment Work on Work{mission task thread agent exposed}fragment Lesson on Lesson{id text status revision recalls createdAt updatedAt scope{kind id}sources{kind at outcome by{...Actor}work{...Work}}}query lesson($id:ID!){lesson(id:$id){...Lesson}}',
  skills:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment SkillContent on SkillContent{description files{path bytes}}fragment SkillVersion on SkillVersion{number at proposal by{...Actor}content{...SkillContent}}fragment SkillSummary on Skill{name agents current{...SkillVersion}}query skills($after:String){skills(after:$after first:100){nodes{...SkillSummary}pageInfo{...PageInfo}}}',
  skill:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment SkillContent on SkillContent{description files{path bytes}}fragment SkillVersion on SkillVersion{number at proposal by{...Actor}content{...SkillContent}}fragment SkillSummary on Skill{name agents current{...SkillVersion}}fragment Skill on Skill{...SkillSummary versions{...SkillVersion}}query skill($id:ID!){skill(id:$id){...Skill}}',
  skillText: 'query skillText($id:ID!){skill(id:$id){current{number content{text}}}}',
  skillTexts: 'query skillTexts($id:ID!){skill(id:$id){versions{number content{text}}}}',
  skillProposals:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Work on Work{mission task thread agent exposed}fragment SkillContent on SkillContent{description files{path bytes}}fragment SkillProposal on SkillProposal{id name status reason basedOn at content{...SkillContent text}work{...Work}reviews{agent accept note}}query skillProposals($status:[ProposalStatus!]$mission:ID$after:String){skillProposals(status:$status mission:$mission after:$after first:50){nodes{...SkillProposal}pageInfo{...PageInfo}}}',
  knowledge:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment KnowledgeFile on KnowledgeFile{id name bytes format status progress passages problem warnings addedAt}query knowledge($team:ID$mission:ID$after:String){knowledge(team:$team mission:$mission after:$after first:500){nodes{...KnowledgeFile}pageInfo{...PageInfo}}}',
  searchKnowledge:
    'fragment Passage on Passage{file name number of where text place{page sheet rows slide headings lines}}fragment Passages on Passages{notes passages{...Passage}}query searchKnowledge($team:ID$mission:ID$query:String!$file:ID$mode:SearchMode$limit:Int){searchKnowledge(team:$team mission:$mission query:$query file:$file mode:$mode limit:$limit){...Passages}}',
  readKnowledge:
    'fragment Passage on Passage{file name number of where text place{page sheet rows slide headings lines}}fragment Passages on Passages{notes passages{...Passage}}query readKnowledge($team:ID$mission:ID$file:ID!$from:Int$limit:Int){readKnowledge(team:$team mission:$mission file:$file from:$from limit:$limit){...Passages}}',
  addLesson:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation addLesson($text:String!$scope:LessonScopeKind!$owner:ID$key:String!){receipt:addLesson(text:$text scope:$scope owner:$owner idempotencyKey:$key){...MemoryOutcome}}',
  editLesson:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation editLesson($lesson:ID!$text:String!$key:String!){receipt:editLesson(lesson:$lesson text:$text idempotencyKey:$key){...MemoryOutcome}}',
  confirmLesson:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation confirmLesson($lesson:ID!$key:String!){receipt:confirmLesson(lesson:$lesson idempotencyKey:$key){...MemoryOutcome}}',
  withdrawLesson:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation withdrawLesson($lesson:ID!$key:String!){receipt:withdrawLesson(lesson:$lesson idempotencyKey:$key){...MemoryOutcome}}',
  saveSkill:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation saveSkill($text:String!$key:String!){receipt:saveSkill(text:$text idempotencyKey:$key){...MemoryOutcome}}',
  restoreSkill:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation restoreSkill($name:ID!$version:Int!$key:String!){receipt:restoreSkill(name:$name version:$version idempotencyKey:$key){...MemoryOutcome}}',
  deleteSkill:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation deleteSkill($name:ID!$key:String!){receipt:deleteSkill(name:$name idempotencyKey:$key){...MemoryOutcome}}',
  decideSkillProposal:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation decideSkillProposal($proposal:ID!$accept:Boolean!$key:String!){receipt:decideSkillProposal(proposal:$proposal accept:$accept idempotencyKey:$key){...MemoryOutcome}}',
  removeKnowledge:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation removeKnowledge($team:ID$mission:ID$file:ID!$key:String!){receipt:removeKnowledge(team:$team mission:$mission file:$file idempotencyKey:$key){...MemoryOutcome}}',
  whiteboard:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment NoteSummary on Note{name summary version updatedAt updatedBy{...Actor}}query whiteboard($id:ID!$after:String){mission(id:$id){page:whiteboard(after:$after first:200){nodes{...NoteSummary}pageInfo{...PageInfo}}}}',
  note: 'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment NoteSummary on Note{name summary version updatedAt updatedBy{...Actor}}fragment Note on Note{...NoteSummary text}query note($id:ID!$name:ID!){mission(id:$id){note(name:$name){...Note}}}',
  sources:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Source on Source{id url title primary hash fetchedAt fetchedBy publishedAt warnings{kind text}}query sources($id:ID!$after:String){mission(id:$id){page:sources(after:$after first:200){nodes{...Source}pageInfo{...PageInfo}}}}',
  reviews:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment CheckResult on CheckResult{name passed output flags fault failures log}fragment Review on Review{id task attempt cycle outcome summary criteria{id text}checkResults{...CheckResult}panel{agent verdict findings{criterion met note}}override{by note}}query reviews($id:ID!$after:String){mission(id:$id){page:reviews(after:$after first:50){nodes{...Review}pageInfo{...PageInfo}}}}',
  baseline:
    'fragment CheckResult on CheckResult{name passed output flags fault failures log}query baseline($id:ID!){mission(id:$id){baseline{...CheckResult}}}',
  changedFiles:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment ChangedFile on ChangedFile{path change}query changedFiles($id:ID!$after:String){mission(id:$id){changes{files(after:$after first:1000){nodes{...ChangedFile}pageInfo{...PageInfo}}}}}',
  writeNote:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation writeNote($mission:ID!$name:ID!$text:String!$summary:String$append:Boolean$basedOn:Int$key:String!){receipt:writeNote(mission:$mission name:$name text:$text summary:$summary append:$append basedOn:$basedOn idempotencyKey:$key){...MemoryOutcome}}',
  eraseNote:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation eraseNote($mission:ID!$name:ID!$basedOn:Int$key:String!){receipt:eraseNote(mission:$mission name:$name basedOn:$basedOn idempotencyKey:$key){...MemoryOutcome}}',
  pools: 'fragment Pool on Pool{name served waiting running}query pools{pools{...Pool}}',
  protocols:
    'fragment Protocol on Protocol{name builtIn suits yaml stages{id title tasks}}query protocols{protocols{...Protocol}}',
  saveProtocol:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation saveProtocol($yaml:String!$key:String!){receipt:saveProtocol(yaml:$yaml idempotencyKey:$key){...MemoryOutcome}}',
  deleteProtocol:
    'fragment Refusal on Refusal{code message}fragment MemoryOutcome on MemoryReceipt{id cursor refusal{...Refusal}}mutation deleteProtocol($name:ID!$key:String!){receipt:deleteProtocol(name:$name idempotencyKey:$key){...MemoryOutcome}}',
  mission:
    'fragment Usage on Usage{modelCalls failedCalls inputTokens outputTokens cacheReadTokens cacheWriteTokens lostTokens usd}fragment Overhead on Overhead{handOff sharing merging recall}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment MissionSummary on Mission{id goal status reason waitingFor startedAt updatedAt endedAt usage{...Usage}}fragment MissionState on Mission{...MissionSummary cursor cycle untilStopped deadline reportEverySeconds qualitySignals checks base snapshot unpricedModels protocol{...ProtocolRun}overhead{...Overhead}criteria{id text source met}budget{usd tokens spentUsd spentTokens renewsDaily}team{name lead members{id name role model}}requests{...PersonRequest}result{...Result}}fragment Task on Task{id title state attempts dependsOn worker verifiers review summary overridden scope alternative chosen stage obstacle{cause reason}}fragment Result on Result{text verification snapshot cycle unchanged publishedAt}fragment PersonRequest on Request{id kind text task suggestions openedAt action{tool arguments risk thread}plan{...Plan}}fragment Plan on Plan{cases protocol{...ProtocolRun}criteria tasks{id title brief criteria checks dependsOn worker verifiers scope alternative stage}options{title summary}specialists{id name role position instructions model}estimate{tokens usd}}fragment ProtocolRun on ProtocolRun{name why verification stop stages{id title state rounds tasks done note}}query mission($id:ID!){mission(id:$id){...MissionState tasks(first:1000){nodes{...Task}pageInfo{...PageInfo}}}}',
  missions:
    'fragment Usage on Usage{modelCalls failedCalls inputTokens outputTokens cacheReadTokens cacheWriteTokens lostTokens usd}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment MissionSummary on Mission{id goal status reason waitingFor startedAt updatedAt endedAt usage{...Usage}}query missions($status:[MissionStatus!]$team:ID$after:String){missions(status:$status team:$team after:$after first:100){nodes{...MissionSummary}pageInfo{...PageInfo}}}',
  tasks:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Task on Task{id title state attempts dependsOn worker verifiers review summary overridden scope alternative chosen stage obstacle{cause reason}}query tasks($id:ID!$cycle:Int$after:String){mission(id:$id){page:tasks(cycle:$cycle after:$after first:1000){nodes{...Task}pageInfo{...PageInfo}}}}',
  events:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment MissionEvent on Event{cursor position task cause{aggregate{kind id}version position types}type at data aggregate{kind id}version index truncated actor{...Actor}}query events($id:ID!$types:[String!]$aggregate:String$actor:String$task:ID$from:Int$to:Int$containing:String$after:String){mission(id:$id){page:events(types:$types aggregate:$aggregate actor:$actor task:$task from:$from to:$to containing:$containing after:$after first:500){nodes{...MissionEvent}pageInfo{...PageInfo}}}}',
  conversation:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Message on Message{id at kind report to text bounced from{...Actor}}query conversation($id:ID!$newestFirst:Boolean$first:Int$after:String){mission(id:$id){page:conversation(newestFirst:$newestFirst after:$after first:$first){nodes{...Message}pageInfo{...PageInfo}}}}',
  costs:
    'fragment Usage on Usage{modelCalls failedCalls inputTokens outputTokens cacheReadTokens cacheWriteTokens lostTokens usd}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Cost on Cost{key usage{...Usage}}query costs($id:ID!$by:CostDimension!$after:String){mission(id:$id){page:costs(by:$by after:$after first:500){nodes{...Cost}pageInfo{...PageInfo}}}}',
  review:
    'fragment CheckResult on CheckResult{name passed output flags fault failures log}fragment Review on Review{id task attempt cycle outcome summary criteria{id text}checkResults{...CheckResult}panel{agent verdict findings{criterion met note}}override{by note}}query review($id:ID!$review:ID!){mission(id:$id){review(id:$review){...Review}}}',
  liveThreads:
    'fragment LiveThread on LiveThread{id agent role task parent persona activity detail latest steps}query liveThreads($id:ID!){mission(id:$id){liveThreads{...LiveThread}}}',
  schedule:
    'fragment Schedule on Schedule{id goal cron everySeconds timeZone overlap catchUpSeconds paused deleted createdAt input}query schedule($id:ID!){schedule(id:$id){...Schedule}}',
  schedules:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Schedule on Schedule{id goal cron everySeconds timeZone overlap catchUpSeconds paused deleted createdAt input}query schedules($after:String){schedules(after:$after first:100){nodes{...Schedule}pageInfo{...PageInfo}}}',
  system:
    'fragment System on System{defaultModel modelProblem embeddingModel searchProblem mcpServers mcpProblem}query system{system{...System}}',
  builtInTeams:
    'fragment BuiltInTeam on BuiltInTeam{name purpose definition}query builtInTeams{builtInTeams{...BuiltInTeam}}',
  missionChanged:
    'fragment Usage on Usage{modelCalls failedCalls inputTokens outputTokens cacheReadTokens cacheWriteTokens lostTokens usd}fragment Overhead on Overhead{handOff sharing merging recall}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment MissionSummary on Mission{id goal status reason waitingFor startedAt updatedAt endedAt usage{...Usage}}fragment MissionState on Mission{...MissionSummary cursor cycle untilStopped deadline reportEverySeconds qualitySignals checks base snapshot unpricedModels protocol{...ProtocolRun}overhead{...Overhead}criteria{id text source met}budget{usd tokens spentUsd spentTokens renewsDaily}team{name lead members{id name role model}}requests{...PersonRequest}result{...Result}}fragment Task on Task{id title state attempts dependsOn worker verifiers review summary overridden scope alternative chosen stage obstacle{cause reason}}fragment Result on Result{text verification snapshot cycle unchanged publishedAt}fragment PersonRequest on Request{id kind text task suggestions openedAt action{tool arguments risk thread}plan{...Plan}}fragment Plan on Plan{cases protocol{...ProtocolRun}criteria tasks{id title brief criteria checks dependsOn worker verifiers scope alternative stage}options{title summary}specialists{id name role position instructions model}estimate{tokens usd}}fragment ProtocolRun on ProtocolRun{name why verification stop stages{id title state rounds tasks done note}}subscription missionChanged($id:ID!$statusOnly:Boolean){missionChanged(mission:$id statusOnly:$statusOnly){...MissionState tasks(first:1000){nodes{...Task}pageInfo{...PageInfo}}}}',
  missionEvents:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment MissionEvent on Event{cursor position task cause{aggregate{kind id}version position types}type at data aggregate{kind id}version index truncated actor{...Actor}}subscription missionEvents($id:ID!$types:[String!]$aggregate:String$actor:String$task:ID$from:Int$to:Int$containing:String$after:String){missionEvents(mission:$id types:$types aggregate:$aggregate actor:$actor task:$task from:$from to:$to containing:$containing after:$after){...MissionEvent}}',
  missionDeltas:
    'fragment Delta on Delta{thread kind text gap}subscription missionDeltas($id:ID!){missionDeltas(mission:$id){...Delta}}',
  lastPosition: 'query lastPosition($id:ID!){mission(id:$id){position}}',
  stateAt:
    'fragment PastMission on PastMission{position at status reason cycle spentUsd spentTokens snapshot requests files tasks{id title state attempts worker}threads{id agent role task status activity detail steps unread latest}notes{name summary text}}query stateAt($id:ID!$position:Int!){mission(id:$id){stateAt(position:$position){...PastMission}}}',
  causes:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment MissionEvent on Event{cursor position task cause{aggregate{kind id}version position types}type at data aggregate{kind id}version index truncated actor{...Actor}}query causes($id:ID!$position:Int!){mission(id:$id){causes(position:$position){...MissionEvent}}}',
  replays:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment Replay on Replay{id kind state phase startedAt endedAt commits totalCommits events documents indexes differenceCount problem startedBy{...Actor}differences{collection id kind fields}}query replays{replays{...Replay}}',
  rebuildReadModels:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment Refusal on Refusal{code message}fragment Replay on Replay{id kind state phase startedAt endedAt commits totalCommits events documents indexes differenceCount problem startedBy{...Actor}differences{collection id kind fields}}mutation rebuildReadModels($key:String!){started:rebuildReadModels(idempotencyKey:$key){refusal{...Refusal}replay{...Replay}}}',
  checkReadModels:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment Refusal on Refusal{code message}fragment Replay on Replay{id kind state phase startedAt endedAt commits totalCommits events documents indexes differenceCount problem startedBy{...Actor}differences{collection id kind fields}}mutation checkReadModels($key:String!){started:checkReadModels(idempotencyKey:$key){refusal{...Refusal}replay{...Replay}}}',
  parkedCommits:
    'fragment ParkedCommit on ParkedCommit{sequence ownerKind owner aggregateKind aggregate flaw reason readers parkedAt triedAt}query parkedCommits{parkedCommits{...ParkedCommit}}',
  retryParkedCommits:
    'fragment ParkedCommit on ParkedCommit{sequence ownerKind owner aggregateKind aggregate flaw reason readers parkedAt triedAt}mutation retryParkedCommits{retryParkedCommits{...ParkedCommit}}',
  eraseMission:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}fragment Refusal on Refusal{code message}mutation eraseMission($mission:ID!$key:String!){receipt:eraseMission(mission:$mission idempotencyKey:$key){...MissionOutcome}}',
  erasure:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment Erasure on Erasure{mission reason at finishedAt by{...Actor}}query erasure($mission:ID!){erasure(mission:$mission){...Erasure}}',
  environment:
    'fragment SimulatedEnvironment on SimulatedEnvironment{description revision state schema scheduled{id name at data changes}}query environment($id:ID!){mission(id:$id){environment{...SimulatedEnvironment}}}',
  environmentChanges:
    'fragment Actor on Actor{kind id thread channel onBehalfOf}fragment PageInfo on PageInfo{endCursor hasNextPage}fragment EnvironmentChange on EnvironmentChange{at kind title data changes problem revision by{...Actor}}query environmentChanges($id:ID!$after:String){mission(id:$id){page:environmentChanges(after:$after first:50){nodes{...EnvironmentChange}pageInfo{...PageInfo}}}}',
  population:
    'fragment Persona on Persona{id segment traits{name value}}fragment SimulatedPopulation on SimulatedPopulation{description size seed definition segments{name description weight count}personas{...Persona}}query population($id:ID!){mission(id:$id){population{...SimulatedPopulation}}}',
  simulatedPolls:
    'fragment PageInfo on PageInfo{endCursor hasNextPage}fragment Persona on Persona{id segment traits{name value}}fragment SimulatedPoll on SimulatedPoll{id label kind askedAt thread task open asked answered personas{...Persona}questions{text unanswered counts{option count segments{segment count}}answers{persona text option}}}query simulatedPolls($id:ID!$after:String){mission(id:$id){page:simulatedPolls(after:$after first:10){nodes{...SimulatedPoll}pageInfo{...PageInfo}}}}',
  samplePopulation:
    'fragment Persona on Persona{id segment traits{name value}}fragment SimulatedPopulation on SimulatedPopulation{description size seed definition segments{name description weight count}personas{...Persona}}query samplePopulation($population:JSON!){samplePopulation(population:$population){...SimulatedPopulation}}',
  editEnvironment:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}fragment Refusal on Refusal{code message}mutation editEnvironment($mission:ID!$description:String$state:JSON$schema:JSON$basedOn:Int$key:String!){receipt:editEnvironment(mission:$mission description:$description state:$state schema:$schema basedOn:$basedOn idempotencyKey:$key){...MissionOutcome}}',
  injectEvent:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}fragment Refusal on Refusal{code message}mutation injectEvent($mission:ID!$name:String!$data:String$changes:JSON$at:String$afterSeconds:Float$key:String!){receipt:injectEvent(mission:$mission name:$name data:$data changes:$changes at:$at afterSeconds:$afterSeconds idempotencyKey:$key){...MissionOutcome}}',
  cancelEvent:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}fragment Refusal on Refusal{code message}mutation cancelEvent($mission:ID!$event:ID!$key:String!){receipt:cancelEvent(mission:$mission event:$event idempotencyKey:$key){...MissionOutcome}}',
  setPopulation:
    'fragment MissionOutcome on MissionReceipt{id cursor reply refusal{...Refusal}}fragment Refusal on Refusal{code message}mutation setPopulation($mission:ID!$population:JSON!$key:String!){receipt:setPopulation(mission:$mission population:$population idempotencyKey:$key){...MissionOutcome}}',
};
