import { Decision, type CommitContext } from '../log/decider.js';
import { commandRisk } from '../mission/decide/check-permissions.js';
import { requestOf } from '../mission/lookups.js';
import type { Mission } from '../mission/state.js';
import type { ThreadEvent } from '../thread/events.js';
import { evolveThread } from '../thread/evolve-thread.js';
import { OUTCOME_UNKNOWN, writeOffCall } from '../thread/interrupt.js';
import type { PendingCall, Thread } from '../thread/state.js';
import type { ToolResult } from '../thread/transcript.js';
import type { Adoption } from './adopt-mission.js';
import { getsModel } from './origin.js';

const COPIED = 'Not run: this mission is a copy that was taken just before the call';
const MAY_HAVE_RUN = `${COPIED}, and the original may have made it. Check before you repeat it.`;
const APPROVAL_VOID = `${COPIED}, so its approval is void, and the original may have made it. If it is still needed, call it again, and a person is asked.`;
const LEFT_TO_ORIGINAL = `${COPIED}. It changes what all missions share, and is left to the original.`;

/** These are safe to repeat only under the mission's own id. */
const SHARED = new Set(['change_agent', 'change_team', 'change_category', 'remember', 'propose_skill']);

function isApproved(mission: Mission, thread: Thread, { key, ruling }: PendingCall): boolean {
  const notices = mission.seats.get(thread.id)?.notices ?? [];
  return (
    ruling?.approved ??
    notices.some((notice) => notice.kind === 'ruling' && notice.call === key && notice.approved)
  );
}

function actsOutside({ profile }: Thread, { call }: PendingCall, unsandboxed: boolean): boolean {
  if (call.name === 'remote_send') return true;
  if (call.name === 'run_command') return commandRisk(profile.environment, unsandboxed) === 'high';
  return profile.outsideTools?.some(({ name, repeatable }) => name === call.name && !repeatable) ?? false;
}

/** What an open call is told in place of being run. Undefined where the copy may run it. */
function withheld(
  mission: Mission,
  thread: Thread,
  pending: PendingCall,
  { origin, unsandboxed }: Adoption,
): ToolResult | undefined {
  if (pending.started) return { output: OUTCOME_UNKNOWN, isError: true };
  if (isApproved(mission, thread, pending)) return { output: APPROVAL_VOID, isError: true };
  const request = requestOf(mission, thread.id);
  // A person has refused it, or has yet to decide.
  if (pending.ruling ?? (request && 'call' in request && request.call === pending.key)) return undefined;
  if (actsOutside(thread, pending, unsandboxed)) return { output: MAY_HAVE_RUN, isError: true };
  const shared = origin.kind === 'fork' && SHARED.has(pending.call.name);
  // As an error, it would bar a hand-in from the same reply that the mission may have accepted already.
  return shared ? { output: LEFT_TO_ORIGINAL, isError: false } : undefined;
}

/** Brings a copied thread to rest: paused, with no turn, and with no call left that would repeat an effect. */
export function adoptThread(
  mission: Mission,
  thread: Thread,
  adoption: Adoption,
  context: CommitContext,
): ThreadEvent[] {
  const decision = new Decision<Thread, ThreadEvent>(thread, context, evolveThread);
  const fork = adoption.origin.kind === 'fork' || undefined;
  const { model } = adoption;
  const { agent: id, model: old } = thread.profile;
  const changes = model && model.name !== old && getsModel(model, { id, model: old });
  const open = thread.batch?.filter(({ result }) => !result) ?? [];
  const voided = open.some((pending) => isApproved(mission, thread, pending));

  // A fork's original pays for its own call. Any other copy goes on in the place of its original.
  if (!fork) writeOffCall(decision, 'lost');
  decision.emit({
    type: 'threadCopied',
    fork,
    model: changes ? model.name : undefined,
    unruled: (voided && thread.awaitingRuling) || undefined,
  });
  for (const pending of open) {
    const result = withheld(mission, thread, pending, adoption);
    if (result) decision.emit({ type: 'toolFinished', outcome: { key: pending.key, ...result } });
  }
  if (thread.turn) decision.emit({ type: 'turnEnded', outcome: { kind: 'paused' } });
  return decision.events;
}
