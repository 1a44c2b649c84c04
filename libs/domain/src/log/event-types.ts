import type { DirectoryEvent } from '../directory/events.js';
import type { ErasureEvent } from '../erasure/erasure.js';
import type { KnowledgeEvent } from '../knowledge/knowledge.js';
import type { LessonEvent } from '../lessons/lesson.js';
import type { MissionEvent } from '../mission/events.js';
import type { ProtocolEvent } from '../protocols/stored-protocols.js';
import type { SourcesEvent } from '../research/sources.js';
import type { ScheduleEvent } from '../schedule/schedule.js';
import type { SkillEvent } from '../skills/skill.js';
import type { ThreadEvent } from '../thread/events.js';
import type { WhiteboardEvent } from '../whiteboard/whiteboard.js';
import type { ConversationEvent } from '../desk/events.js';
import type { ConversationListEvent } from '../desk/conversation-list.js';
import type { ChatsEvent } from '../desk/chats.js';
import type { ChatRecordEvent } from '../desk/chat-record.js';
import type { WebhooksEvent } from '../webhooks/webhooks.js';
import type { DeliveriesEvent } from '../webhooks/deliveries.js';
import type { KeyEvent } from '../keys/keys.js';
import type { DomainEvent } from './commit.js';

/** Takes an event's fields from one version to the next. */
export type Upcaster = (fields: Record<string, unknown>) => Record<string, unknown>;
/** By kind of aggregate, then by type of event. */
export type EventTypes = Partial<Record<string, Partial<Record<string, Upcaster[]>>>>;

type Every<Event extends DomainEvent> = Record<Event['type'], Upcaster[]>;

/**
 * Every event that this release knows, with its upcasters, oldest first. An event with none is at version 1, and
 * each one raises the version that is written. A new type also needs a sample in tests/integration/golden-logs.
 */
export const EVENT_TYPES: EventTypes = {
  mission: {
    missionStarted: [],
    settingsChanged: [],
    leadChanged: [],
    memberJoined: [],
    outsideTextRead: [],
    missionPaused: [],
    missionResumed: [],
    sleepStarted: [],
    missionWoke: [],
    budgetRenewed: [],
    reportIssued: [],
    requestOpened: [],
    requestClosed: [],
    resultPublished: [],
    stopRequested: [],
    missionEnded: [],
    missionReopened: [],
    missionCopied: [],
    planAccepted: [],
    conflictTaskAdded: [],
    attemptStarted: [],
    taskDone: [],
    taskStuck: [],
    taskDecided: [],
    taskUnblocked: [],
    taskHandedOver: [],
    taskCancelled: [],
    casesCancelled: [],
    approachChosen: [],
    stageStarted: [],
    protocolFinished: [],
    baselineRequested: [],
    baselineFinished: [],
    mergeRequested: [],
    mergeFinished: [],
    jobStalled: [],
    jobResumed: [],
    roundTimedOut: [],
    checkpointReached: [],
    reviewOpened: [],
    checksRequested: [],
    checksFinished: [],
    verdictRecorded: [],
    verifierFailed: [],
    reviewClosed: [],
    deliveryReturned: [],
    threadAdmitted: [],
    loanGranted: [],
    turnReported: [],
    threadReminded: [],
    threadWaiting: [],
    threadResumed: [],
    messageSent: [],
    messageBounced: [],
    helperEnded: [],
    turnAbortRequested: [],
    threadRetired: [],
    threadKilled: [],
    threadClosed: [],
    worldEdited: [],
    worldActedOn: [],
    worldEventScheduled: [],
    worldEventCancelled: [],
    worldEventHappened: [],
    populationSet: [],
    pollOpened: [],
    personaAnswered: [],
    pollClosed: [],
  } satisfies Every<MissionEvent>,
  thread: {
    threadOpened: [],
    synced: [],
    mailReceived: [],
    memoryRecalled: [],
    threadWoken: [],
    pauseChanged: [],
    rulingReceived: [],
    mergeQueued: [],
    workspaceMoved: [],
    turnRequested: [],
    turnClaimed: [],
    turnReleased: [],
    callStarted: [],
    callAnswered: [],
    callFailed: [],
    summaryAnswered: [],
    compacted: [],
    toolStarted: [],
    toolFinished: [],
    turnEnded: [],
    threadCopied: [],
    threadClosed: [],
  } satisfies Every<ThreadEvent>,
  whiteboard: {
    noteWritten: [],
    noteExtended: [],
    noteErased: [],
  } satisfies Every<WhiteboardEvent>,
  knowledge: {
    fileAdded: [],
    fileRemoved: [],
    fileProgressed: [],
    fileRead: [],
    fileFailed: [],
    passagesEmbedded: [],
    embeddingFailed: [],
  } satisfies Every<KnowledgeEvent>,
  sources: {
    sourceStored: [],
    fetchFailed: [],
    fetchRecovered: [],
    sourceFlagged: [],
    sourceFlagWithdrawn: [],
  } satisfies Every<SourcesEvent>,
  schedule: {
    scheduleCreated: [],
    schedulePauseChanged: [],
    scheduleDeleted: [],
  } satisfies Every<ScheduleEvent>,
  directory: {
    agentCreated: [],
    agentChanged: [],
    agentDeleted: [],
    teamCreated: [],
    teamChanged: [],
    teamDeleted: [],
    teamMemberAdded: [],
    teamMemberChanged: [],
    teamMemberMoved: [],
    teamMemberRemoved: [],
    categoryCreated: [],
    categoryRenamed: [],
    categoryMoved: [],
    categoryDeleted: [],
    repositoryCreated: [],
    repositoryChanged: [],
    repositoryDeleted: [],
    startersOffered: [],
    creationRecorded: [],
  } satisfies Every<DirectoryEvent>,
  protocols: {
    protocolSaved: [],
    protocolDeleted: [],
  } satisfies Every<ProtocolEvent>,
  lessons: {
    lessonWritten: [],
    lessonRepeated: [],
    lessonEdited: [],
    lessonSettled: [],
    lessonStatusChanged: [],
    lessonForgotten: [],
  } satisfies Every<LessonEvent>,
  skills: {
    skillSaved: [],
    skillDeleted: [],
    skillProposed: [],
    proposalReviewed: [],
    proposalStatusChanged: [],
  } satisfies Every<SkillEvent>,
  conversation: {
    conversationOpened: [],
    personSpoke: [],
    attachmentsFetched: [],
    revisionInvited: [],
    instructionHandled: [],
    entryPosted: [],
    entryRevised: [],
    missionFollowed: [],
    missionSeen: [],
    messagesWithdrawn: [],
    deskTurnRequested: [],
    deskCallStarted: [],
    deskCallEnded: [],
    deskReplyRefused: [],
    deskTurnEnded: [],
  } satisfies Every<ConversationEvent>,
  'conversation-list': {
    conversationListed: [],
  } satisfies Every<ConversationListEvent>,
  chats: {
    pairingRequested: [],
    userPaired: [],
    userUnpaired: [],
    chatTeamChosen: [],
    listenerChanged: [],
  } satisfies Every<ChatsEvent>,
  'chat-record': {
    chatPartSent: [],
  } satisfies Every<ChatRecordEvent>,
  webhooks: {
    webhookCreated: [],
    webhookDeleted: [],
  } satisfies Every<WebhooksEvent>,
  deliveries: {
    deliveryQueued: [],
    deliveryTried: [],
  } satisfies Every<DeliveriesEvent>,
  keys: {
    keyCreated: [],
    keyRevoked: [],
  } satisfies Every<KeyEvent>,
  erasure: {
    missionErased: [],
    erasureFinished: [],
  } satisfies Every<ErasureEvent>,
};
