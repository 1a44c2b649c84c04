import { NOTHING, sum, type Amount } from '../budget/amount.js';
import { known, type CommitContext, type OfType } from '../log/decider.js';
import { DEFAULT_LIMITS } from '../team/limits.js';
import type { Recall, Settlement, ThreadEvent, ToolOutcome } from './events.js';
import type { PendingCall, Thread, Turn } from './state.js';
import type { Reply } from './transcript.js';
import type { TurnOutcome } from './turn.js';
import { threadCopied } from '../copy/evolve-copy.js';

const RECENT_REPLIES = 10;

export function chargeOf({ usage, microUsd }: Settlement): Amount {
  return { microUsd: microUsd ?? 0, tokens: usage.inputTokens + usage.outputTokens };
}

function opened({ profile, snapshot }: OfType<ThreadEvent, 'threadOpened'>, id: string): Thread {
  return {
    id,
    profile,
    limits: DEFAULT_LIMITS,
    purpose: 'producing',
    syncedThrough: 0,
    readThrough: 0,
    inbox: [],
    due: false,
    paused: false,
    awaitingRuling: false,
    closed: false,
    turnNumber: 0,
    epoch: 0,
    reports: [],
    transcript: [],
    replies: 0,
    overflowed: false,
    snapshot,
    toMerge: [],
    evidence: [],
    tampered: [],
  };
}

const turnOf = (thread: Thread): Turn => known(thread.turn, `a turn of ${thread.id}`);
const pendingOf = (thread: Thread, key: string): PendingCall =>
  known(
    thread.batch?.find((pending) => pending.key === key),
    `tool call ${key}`,
  );

function settle(thread: Thread, charge: Amount): Turn {
  const turn = turnOf(thread);
  turn.spent = sum(turn.spent, charge);
  thread.call = undefined;
  return turn;
}

function addReply(thread: Thread, reply: Reply, settlement: Settlement): void {
  const turn = settle(thread, chargeOf(settlement));
  Object.assign(turn, { steps: turn.steps + 1, failures: 0, takeovers: 0, answered: true });
  if (reply.end === 'truncated' || reply.end === 'invalid') turn.mistakes += 1;
  // The reply itself is counted by its bytes as well, since some providers report too little output.
  const tokens = chargeOf(settlement).tokens;
  thread.measured = settlement.estimated ? undefined : { tokens, entries: thread.transcript.length };
  thread.transcript = [...thread.transcript, { kind: 'reply', reply }];
  thread.replies += 1;
  thread.overflowed = false;
  if (reply.toolCalls.length === 0) return;
  thread.batch = reply.toolCalls.map((call, index) => ({
    key: `${thread.replies}.${index + 1}`,
    call,
    started: false,
  }));
  const asked = [thread.snapshot, ...reply.toolCalls.map((call) => `${call.name} ${call.arguments}`)].join(
    '\n',
  );
  turn.recent = [...turn.recent, asked].slice(-RECENT_REPLIES);
}

function addResult(thread: Thread, outcome: ToolOutcome, version: number): void {
  const { key, output, isError, images, snapshot, evidence, tampered, mistake } = outcome;
  const pending = pendingOf(thread, key);
  pending.result = { output, isError, ...(images && { images }) };
  if (evidence)
    thread.evidence = [
      ...thread.evidence,
      { ...evidence, thread: thread.id, version, snapshot: thread.snapshot, tool: pending.call.name },
    ];
  if (snapshot !== undefined) thread.snapshot = snapshot;
  if (tampered) thread.tampered = tampered;
  if (mistake) turnOf(thread).mistakes += 1;
  const results = thread.batch?.flatMap(({ result }) => result ?? []) ?? [];
  if (results.length !== thread.batch?.length) return;
  thread.transcript = [...thread.transcript, { kind: 'results', results }];
  Object.assign(thread, { batch: undefined, awaitingRuling: false });
}

function addRecall(thread: Thread, { text, since, lessons, retracted }: Recall): void {
  const outdated = [...retracted, ...lessons.map(({ id }) => id)];
  const kept = thread.recollection?.lessons.filter(({ id }) => !outdated.includes(id)) ?? [];
  thread.recollection = { since, lessons: [...kept, ...lessons] };
  if (text) thread.inbox = [...thread.inbox, { from: { kind: 'engine', id: 'memory' }, text }];
}

function endTurn(thread: Thread, outcome: TurnOutcome): void {
  const { spent, answered } = turnOf(thread);
  thread.turn = undefined;
  thread.due ||= outcome.kind === 'paused';
  thread.awaitingRuling = outcome.kind === 'approval';
  const { turnNumber: turn, due, syncedThrough, readThrough } = thread;
  thread.reports = [...thread.reports, { turn, outcome, spent, answered, due, syncedThrough, readThrough }];
}

function apply(thread: Thread, event: Exclude<ThreadEvent, { type: 'threadOpened' }>, version: number): void {
  switch (event.type) {
    case 'synced':
      Object.assign(thread, { syncedThrough: event.through, purpose: event.purpose, limits: event.limits });
      return;
    case 'mailReceived':
      thread.inbox = [...thread.inbox, event.mail];
      thread.due ||= event.wakes;
      return;
    case 'memoryRecalled':
      return addRecall(thread, event);
    case 'threadWoken':
      thread.due = true;
      return;
    case 'pauseChanged':
      thread.paused = event.paused;
      return;
    case 'rulingReceived':
      pendingOf(thread, event.key).ruling = { approved: event.approved, comment: event.comment };
      Object.assign(thread, { awaitingRuling: false, due: true });
      return;
    case 'mergeQueued':
      thread.toMerge = [...thread.toMerge, event.snapshot];
      return;
    case 'workspaceMoved':
      thread.snapshot = event.snapshot;
      thread.toMerge = thread.toMerge.slice(event.merged ?? 0);
      return;
    case 'turnRequested':
      Object.assign(thread, { turnNumber: event.turn, due: false });
      thread.turn = {
        takeovers: 0,
        steps: 0,
        mistakes: 0,
        failures: 0,
        answered: false,
        spent: NOTHING,
        recent: [],
      };
      return;
    case 'turnClaimed':
      thread.epoch = event.epoch;
      turnOf(thread).runner = event.runner;
      if (event.takeover) turnOf(thread).takeovers += 1;
      return;
    case 'turnReleased':
      turnOf(thread).runner = undefined;
      return;
    case 'callStarted':
      thread.call = event.call;
      if (event.call.kind === 'summary') return;
      thread.transcript = thread.transcript.concat(thread.inbox.map(({ text }) => ({ kind: 'user', text })));
      Object.assign(thread, { inbox: [], due: false, readThrough: thread.syncedThrough });
      return;
    case 'callAnswered':
      return addReply(thread, event.reply, event);
    case 'summaryAnswered':
      settle(thread, chargeOf(event));
      return;
    case 'callFailed':
      settle(thread, event.charged).failures += event.failure.kind === 'lost' ? 0 : 1;
      thread.overflowed ||= event.failure.kind === 'overflow';
      return;
    case 'compacted': {
      const unseen = thread.transcript.slice(
        thread.transcript.findLastIndex((entry) => entry.kind !== 'user') + 1,
      );
      thread.transcript = [{ kind: 'user', text: event.text }, ...unseen];
      Object.assign(thread, { measured: undefined, overflowed: false, recollection: undefined });
      return;
    }
    case 'toolStarted':
      pendingOf(thread, event.key).started = true;
      return;
    case 'toolFinished':
      return addResult(thread, event.outcome, version);
    case 'turnEnded':
      return endTurn(thread, event.outcome);
    case 'threadCopied':
      return threadCopied(thread, event);
    case 'threadClosed':
      thread.closed = true;
      return;
    default:
      throw new Error(`The log holds an event of an unknown type: ${(event as ThreadEvent).type}`);
  }
}

export function evolveThread(
  state: Thread | undefined,
  event: ThreadEvent,
  { id, version }: CommitContext,
): Thread {
  if (event.type === 'threadOpened') return opened(event, id);
  // Three services fold every event of a thread, so it is copied by hand: `apply` may change these three, and nothing deeper.
  const before = known(state, `thread ${id}`);
  const thread = {
    ...before,
    turn: before.turn && { ...before.turn },
    batch: before.batch?.map((call) => ({ ...call })),
  };
  apply(thread, event, version);
  return thread;
}
