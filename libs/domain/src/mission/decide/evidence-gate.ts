import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { AgentCommand, FindingInput } from '../commands.js';
import { openReview } from '../lookups.js';
import type { Evidence, Finding, Review } from '../review.js';
import { actingSeat, requireRead, type MissionDecision } from './decision.js';
import { retireThread } from './dismiss.js';

type SubmitVerdict = OfType<AgentCommand, 'submitVerdict'>;

function faultsOfFinding(finding: FindingInput, review: Review, own: Evidence[], passing: boolean): string[] {
  const { criterion, met, evidence } = finding;
  if (!review.criteria[criterion - 1]) {
    return [`There is no criterion ${criterion}: they are numbered 1 to ${review.criteria.length}.`];
  }
  const faults = evidence.flatMap((id) => {
    const cited = own.find((item) => item.id === id);
    if (!cited) return [`"${id}" is not evidence that you gathered on this submission.`];
    return passing && cited.flaw !== undefined ? [`${id} cannot support a pass: ${cited.flaw}.`] : [];
  });
  if (passing && !met) faults.push(`Criterion ${criterion} is not met, so the verdict cannot be pass.`);
  if (passing && met && evidence.length === 0) faults.push(`Criterion ${criterion} cites no evidence.`);
  return faults;
}

function faultsOf({ verdict, findings }: SubmitVerdict, review: Review, own: Evidence[]): string[] {
  const faults = findings.flatMap((finding) => faultsOfFinding(finding, review, own, verdict === 'pass'));
  if (verdict === 'pass') {
    const missing = review.criteria
      .map((_, index) => index + 1)
      .filter((n) => !findings.some((f) => f.criterion === n));
    if (missing.length > 0)
      faults.push(`A pass needs a finding for every criterion. Missing: ${missing.join(', ')}.`);
  }
  if (verdict === 'fail' && findings.every((finding) => finding.met)) {
    faults.push('A fail needs a finding with met: false, whose note says what is wrong.');
  }
  return [...new Set(faults)];
}

/** The one way by which a model's judgement becomes a verdict. */
export function submitVerdict(decision: MissionDecision, command: SubmitVerdict): void {
  const seat = actingSeat(decision, 'verifier');
  const { thread, agent } = seat;
  const review = openReview(decision.state, seat.review);
  if (!review?.panel.some((panelist) => panelist.thread === thread)) {
    refuse('conflict', 'The submission that you were given is no longer under review.');
  }
  if (review.producers.includes(agent))
    refuse('forbidden', 'You had a hand in this work, so you cannot judge it.');
  requireRead(seat, command.seen);

  const own = command.gathered.filter((item) => item.thread === thread && item.snapshot === review.snapshot);
  const faults = faultsOf(command, review, own);
  if (faults.length > 0) {
    const valid = own.filter((item) => item.flaw === undefined).map((item) => `${item.id} (${item.tool})`);
    const help =
      valid.length > 0 ? valid.join(', ') : 'none yet. Call read_submission, read_file or run_command first';
    refuse('invalid', `The verdict is refused.\n- ${faults.join('\n- ')}\nValid evidence ids: ${help}.`);
  }
  const findings = command.findings.map(({ criterion, met, evidence, note }): Finding => ({
    criterion: review.criteria[criterion - 1]?.id ?? '',
    met,
    evidence: own.filter((item) => evidence.includes(item.id)),
    note,
  }));
  decision.emit({
    type: 'verdictRecorded',
    review: review.id,
    thread,
    verdict: { verdict: command.verdict, findings },
  });
  retireThread(decision, thread);
}
