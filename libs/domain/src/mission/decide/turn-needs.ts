import { covers, eachUnit, NOTHING, sum } from '../../budget/amount.js';
import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { AgentCommand } from '../commands.js';
import { offerFor } from '../loans.js';
import { loanKey } from '../lookups.js';
import { actingSeat, type MissionDecision } from './decision.js';
import { openRequest } from './requests.js';

export function borrow(
  decision: MissionDecision,
  { turn, used, quote }: OfType<AgentCommand, 'borrow'>,
): void {
  const seat = actingSeat(decision);
  if (turn <= seat.reportedTurn) refuse('fenced', 'That turn is over.');
  const key = loanKey(seat.thread, turn);
  const loan = decision.state.loans.get(key) ?? NOTHING;
  const offer =
    offerFor(decision.state, seat, quote, { key, used }) ??
    refuse('budget', 'The budget cannot cover this call.');
  // A loan only grows until its turn is reported, so a stale runner's old figures can release nothing.
  const total = eachUnit((unit) => Math.max(loan[unit], sum(used, offer)[unit]));
  if (!covers(loan, total)) decision.emit({ type: 'loanGranted', thread: seat.thread, turn, total });
}

export function requestApproval(
  decision: MissionDecision,
  command: OfType<AgentCommand, 'requestApproval'>,
): void {
  const { thread, notices } = actingSeat(decision);
  const { call, tool, risk, snapshot } = command;
  // An abort that is on its way will cancel this very call.
  if (notices.some((notice) => notice.kind === 'abort' && notice.version > command.seen)) return;
  openRequest(decision, { kind: 'action', thread, call, tool, arguments: command.arguments, risk, snapshot });
}
