import { escalationOf, openReview, taskOf } from '../lookups.js';
import type { Seat } from '../state.js';
import { markStuck } from './attempts.js';
import type { MissionDecision } from './decision.js';
import { killThread } from './dismiss.js';
import { requestStop } from './endings.js';
import { openRequest } from './requests.js';
import { endHelper } from './spawning.js';

/** Gives the move to someone else when an agent cannot go on. */
export function handleFault(
  decision: MissionDecision,
  seat: Seat,
  cause: 'fault' | 'loop' | 'killed',
  reason: string,
): void {
  const { state } = decision;
  const { thread } = seat;
  switch (seat.role) {
    case 'leader':
      if (cause === 'killed') requestStop(decision, 'stopped', `The Leader was ${reason}.`);
      else if (cause === 'fault') requestStop(decision, 'failed', `The Leader could not go on: ${reason}`);
      else if (!escalationOf(state, undefined)) {
        openRequest(decision, {
          kind: 'escalation',
          question: `The Leader is stuck: ${reason} How should it go on?`,
        });
      }
      return;
    case 'worker': {
      const task = taskOf(state, seat.task);
      if (task.state === 'producing' && task.thread === thread)
        markStuck(decision, task.id, { cause, reason });
      return;
    }
    case 'verifier': {
      // Not a rejection: the review gets a fresh thread, and the Worker's retries are untouched.
      const review = openReview(state, seat.review);
      if (review) decision.emit({ type: 'verifierFailed', review: review.id, thread, reason });
      killThread(decision, thread, reason);
      return;
    }
    case 'helper':
    case 'consultant':
      endHelper(decision, seat, { ok: false, text: reason });
  }
}
