import { known } from '../../log/decider.js';
import type { ReviewEvent } from '../events.js';
import { reviewOf, taskOf } from '../lookups.js';
import type { Panelist } from '../review.js';
import type { Mission } from '../state.js';
import type { Evolvers } from './evolvers.js';
import { notify } from './notify.js';
import { recordLineage } from './tasks.js';

function panelistOf(mission: Mission, review: string, thread: string): Panelist {
  return known(
    reviewOf(mission, review).panel.find((panelist) => panelist.thread === thread),
    `the Verifier on ${thread}`,
  );
}

export const reviewEvolvers: Evolvers<ReviewEvent> = {
  reviewOpened(mission, { review: id, submission, clearance }) {
    mission.minted.review += 1;
    const panel = submission.verifiers.map((agent) => ({ agent, faults: [] }));
    mission.reviews.set(id, { ...submission, id, clearance, panel });
    if (submission.task === undefined) {
      mission.delivery = id;
      mission.tally.deliveries = submission.attempt;
    } else {
      Object.assign(taskOf(mission, submission.task), { state: 'verifying', review: id });
      recordLineage(mission, submission.snapshot, [submission.base]);
    }
  },
  checksRequested(mission, { review }) {
    mission.jobs.set(review, { id: review, kind: 'checks', review });
  },
  checksFinished(mission, { review, results }) {
    reviewOf(mission, review).checkResults = results;
    mission.jobs.delete(review);
  },
  verdictRecorded(mission, { review, thread, verdict }) {
    panelistOf(mission, review, thread).verdict = verdict;
    if (review !== mission.delivery) return;
    for (const { criterion, met } of verdict.findings) {
      if (!met || mission.criteriaMet.includes(criterion)) continue;
      mission.criteriaMet.push(criterion);
      mission.tally.idleCheckpoints = 0;
    }
  },
  verifierFailed(mission, { review, thread, reason }) {
    const panelist = panelistOf(mission, review, thread);
    panelist.faults.push(reason);
    panelist.thread = undefined;
  },
  reviewClosed(mission, { review, outcome, override }) {
    const { panel } = Object.assign(reviewOf(mission, review), { outcome, override });
    mission.jobs.delete(review);
    // A deliverable that is withdrawn counts against the repairs only if a Verifier had failed it.
    const failed = panel.some(({ verdict }) => verdict?.verdict === 'fail');
    if (review === mission.delivery && outcome === 'void' && !failed) mission.tally.deliveries -= 1;
  },
  deliveryReturned(mission, { review }) {
    notify(mission, mission.leader, { kind: 'deliveryReturned', review });
  },
};
