import { criterionNumber, shorten, type CheckResult, type Review } from '#domain';
import { paragraphs, untrusted } from './markdown.js';

export function describeCheck({ name, passed, output }: CheckResult): string {
  const shown = passed ? output.slice(-1000).toWellFormed() : output;
  return paragraphs(`Check ${passed ? 'passed' : 'FAILED'}: ${name}`, shown && untrusted(shown));
}

/** All that stood in the way of a pass, for whoever must put it right. */
export function describeFindings(review: Review): string {
  if (review.override) return `A person overrode the verdict: ${review.override.note}`;
  if (review.clearance === 'refused') return 'A person did not allow the checks to run.';
  const panel = review.panel.map(({ agent, verdict, faults }) => {
    if (!verdict)
      return faults.length > 0 && `${agent} gave no verdict, by its own fault: ${faults.at(-1) ?? ''}`;
    const lines = verdict.findings.map(({ criterion, met, note }) => {
      const number = criterionNumber(review, criterion);
      const text = shorten(review.criteria[number - 1]?.text ?? '', 300);
      return `Criterion ${number} (${text}): ${met ? 'met' : 'NOT MET'}. ${shorten(note, met ? 300 : 4000)}`;
    });
    return (
      verdict.verdict !== 'pass' &&
      `${agent}'s verdict is ${verdict.verdict}.\n${untrusted(lines.join('\n'))}`
    );
  });
  return paragraphs(
    ...(review.checkResults ?? []).filter(({ passed }) => !passed).map(describeCheck),
    ...panel,
  );
}
