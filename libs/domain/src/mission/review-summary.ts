import type { Review } from './review.js';

export function criterionNumber(review: Review, id: string): number {
  return review.criteria.findIndex((criterion) => criterion.id === id) + 1;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** Why a review did not pass, in a few sentences for a person. */
export function summariseReview(review: Review): string {
  if (review.override) return `${review.override.by} overrode the verdict: ${review.override.note}`;
  if (review.clearance === 'refused')
    return "A person or the team's permissions did not allow its checks to run.";
  const checks = (review.checkResults ?? []).filter((check) => !check.passed);
  const panel = review.panel.flatMap(({ agent, verdict, faults }) => {
    if (!verdict)
      return faults.slice(-1).map((fault) => `${agent} gave no verdict in ${faults.length} tries: ${fault}`);
    if (verdict.verdict === 'pass') return [];
    const notes = verdict.findings
      .filter((finding) => !finding.met || verdict.findings.every(({ met }) => met))
      .map(({ criterion, note }) => `criterion ${criterionNumber(review, criterion)}: ${shorten(note, 300)}`);
    return [`${agent} said ${verdict.verdict} (${notes.join('; ')}).`];
  });
  return shorten(
    [
      ...checks.map(({ name, fault }) =>
        fault
          ? `The check "${name}" could not run, since the environment is broken. ${fault}`
          : `The check "${name}" failed.`,
      ),
      ...panel,
    ].join(' '),
    2000,
  );
}
