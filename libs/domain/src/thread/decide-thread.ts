import { Decision, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { refuse } from '../log/refusal.js';
import { BOUNDS } from '../team/limits.js';
import type { ThreadCommand, TurnCommand } from './commands.js';
import type { ThreadEvent } from './events.js';
import { evolveThread } from './evolve-thread.js';
import { cutTurn, OUTCOME_UNKNOWN, writeOffCall, type ThreadDecision } from './interrupt.js';
import type { Thread } from './state.js';
import { compact, proceed, recordFailure, recordMerge, recordReply } from './steps.js';
import { sync } from './sync.js';

function claim(
  decision: ThreadDecision,
  { turn: number, runner, takeOver }: OfType<ThreadCommand, 'claim'>,
): void {
  const { turn, turnNumber, epoch, batch } = decision.state;
  if (!turn || number !== turnNumber) refuse('fenced', 'That turn is over.');
  const takeover = turn.runner !== undefined;
  if (takeover && !takeOver) refuse('conflict', 'Another runner has this turn.');
  decision.emit({ type: 'turnClaimed', epoch: epoch + 1, runner, takeover });
  writeOffCall(decision, 'lost');
  for (const { key, started, result } of batch ?? []) {
    if (started && !result)
      decision.emit({ type: 'toolFinished', outcome: { key, output: OUTCOME_UNKNOWN, isError: true } });
  }
  if (takeover && turn.takeovers >= BOUNDS.takeovers) {
    cutTurn(decision, {
      kind: 'fault',
      cause: 'crashes',
      reason: `Its runner was lost ${turn.takeovers + 1} times at the same step.`,
    });
  }
}

export function ownsTurn(thread: Thread | undefined, epoch: number): boolean {
  return thread?.epoch === epoch && thread.turn?.runner !== undefined;
}

function run(decision: ThreadDecision, command: TurnCommand): void {
  if (command.type === 'claim') return claim(decision, command);
  if (!ownsTurn(decision.state, command.epoch)) refuse('fenced', 'This runner no longer has the turn.');
  switch (command.type) {
    case 'proceed':
      return proceed(decision, command);
    case 'recordReply':
      return recordReply(decision, command);
    case 'recordFailure':
      return recordFailure(decision, command);
    case 'compact':
      return compact(decision, command);
    case 'recordMerge':
      return recordMerge(decision, command);
    case 'release':
      return decision.emit({ type: 'turnReleased' });
  }
}

/** The thread as the command will leave it, if nothing comes between. Throws a `Refusal`. */
export function foresee(thread: Thread, command: TurnCommand, context: CommitContext): Thread {
  const decision = new Decision<Thread, ThreadEvent>(thread, context, evolveThread);
  run(decision, command);
  return decision.state;
}

function decideThread(
  state: Thread | undefined,
  command: ThreadCommand,
  context: CommitContext,
): ThreadEvent[] {
  const opening: ThreadEvent[] =
    !state && command.type === 'sync' && command.open ? [{ type: 'threadOpened', ...command.open }] : [];
  const start = opening.reduce<Thread | undefined>(
    (_, event) => evolveThread(undefined, event, context),
    state,
  );
  const decision = new Decision<Thread, ThreadEvent>(
    start ?? refuse('notFound', `There is no thread ${context.id}.`),
    context,
    evolveThread,
  );
  if (command.type === 'sync') sync(decision, command);
  else for (const one of command.type === 'together' ? command.commands : [command]) run(decision, one);

  const { turn, due, paused, awaitingRuling, closed, turnNumber } = decision.state;
  if (due && !turn && !paused && !awaitingRuling && !closed)
    decision.emit({ type: 'turnRequested', turn: turnNumber + 1 });
  return [...opening, ...decision.events];
}

export const threadDecider: Decider<Thread, ThreadCommand, ThreadEvent> = {
  decide: decideThread,
  evolve: evolveThread,
};
