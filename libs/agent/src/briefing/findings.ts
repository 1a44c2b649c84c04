import { criterionNumber, shorten, type CheckResult, type Mission, type Review } from '#domain';
import { bullets, paragraphs, untrusted } from './markdown.js';

/** Tells what the work broke from what was broken before it. */
function againstBaseline({ baseline = [] }: Mission, { failures = [] }: CheckResult): string {
  const before = new Set(baseline.flatMap((result) => result.failures ?? []));
  const [old, fresh] = [true, false].map((was) =>
    failures
      .filter((name) => before.has(name) === was)
      .slice(0, 20)
      .join('; '),
  );
  return old
    ? untrusted(
        `Failing on the untouched files too: ${old}\nNewly failing: ${fresh === '' ? 'none' : (fresh ?? '')}`,
      )
    : '';
}

export function describeCheck(mission: Mission, result: CheckResult): string {
  const { name, passed, output, fault, log, flags = [] } = result;
  const shown = passed ? output.slice(-1000).toWellFormed() : output;
  return paragraphs(
    `Check ${passed ? 'passed' : fault ? 'COULD NOT RUN' : 'FAILED'}: ${name}`,
    shown && untrusted(shown),
    againstBaseline(mission, result),
    log && !passed && `This is cut down. The whole log has the id ${log.slice(0, 12)}.`,
    flags.length > 0 &&
      `The engine flags these. Look at each, and fail the criterion that one undermines without good reason:\n${untrusted(bullets(flags))}`,
  );
}

/** All that stood in the way of a pass, for whoever must put it right. */
export function describeFindings(mission: Mission, review: Review): string {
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
    ...(review.checkResults ?? [])
      .filter(({ passed }) => !passed)
      .map((check) => describeCheck(mission, check)),
    ...panel,
  );
}
