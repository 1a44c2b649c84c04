import type { OfType } from '../log/decider.js';
import type { Delivery, ThreadCommand } from './commands.js';
import { cutTurn, type ThreadDecision } from './interrupt.js';

function deliver(
  decision: ThreadDecision,
  { mail, wakes, control, ruling, snapshot, merge }: Delivery,
): void {
  const { state } = decision;
  if (snapshot !== undefined && snapshot !== state.snapshot)
    decision.emit({ type: 'workspaceMoved', snapshot });
  if (merge !== undefined) decision.emit({ type: 'mergeQueued', snapshot: merge });
  if (control === 'pause' || control === 'resume')
    decision.emit({ type: 'pauseChanged', paused: control === 'pause' });
  if (ruling && state.batch?.some(({ key, result }) => key === ruling.key && !result)) {
    decision.emit({ type: 'rulingReceived', ...ruling });
  } else if (mail) {
    decision.emit({ type: 'mailReceived', mail, wakes });
  } else if (wakes) {
    decision.emit({ type: 'threadWoken' });
  }
}

export function sync(decision: ThreadDecision, command: OfType<ThreadCommand, 'sync'>): void {
  const { syncedThrough, closed } = decision.state;
  const fresh = command.deliveries.filter(({ version }) => version > syncedThrough);
  const last = fresh.at(-1);
  if (!last || closed) return;
  decision.emit({ type: 'synced', through: last.version, purpose: command.purpose, limits: command.limits });
  for (const delivery of fresh) deliver(decision, delivery);
  // Last, so that the turn's report shows whether the same notices have made another turn due.
  const closes = fresh.some(({ control }) => control === 'close');
  if (closes || fresh.some(({ control }) => control === 'abort')) cutTurn(decision, { kind: 'aborted' });
  if (closes) decision.emit({ type: 'threadClosed' });
}
