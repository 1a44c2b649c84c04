import type { AuditReport } from '#archive';
import { VERIFICATION } from '../text/describe-mission.js';
import { count, firstFew, hanging, lines, localTime, oneLine, section } from '../text/layout.js';

const SHOWN = 30;
const MORE = '; --json has them all';

function describePass({
  review,
  task,
  snapshot,
  verifiers,
  checks,
  override,
}: AuditReport['passes'][number]): string {
  const subject = `${task === null ? 'The deliverable' : `Task ${task}`} (${review}, files ${snapshot.slice(0, 12)})`;
  if (override) return oneLine(`${subject}: OVERRIDDEN by ${override.by}: ${override.note}`, 300);
  const passed = verifiers.map(({ agent, evidence }) => `${agent}, citing ${evidence.join(', ')}`).join('; ');
  return oneLine(
    `${subject}: ${passed}${checks.length > 0 ? `; ${count(checks.length, 'check')}` : ''}`,
    300,
  );
}

function describeRerun({
  review,
  name,
  recorded,
  passed,
  output,
}: NonNullable<AuditReport['reruns']>[number]): string {
  const word = (ok: boolean): string => (ok ? 'passed' : 'failed');
  const outcome =
    passed === recorded
      ? `${word(passed)}, as recorded`
      : `${word(passed)}, but is recorded as ${word(recorded)}`;
  const line = oneLine(`${review}: ${name}: ${outcome}`, 300);
  return recorded && !passed ? hanging('', `${line}\n${output.slice(-1000)}`) : line;
}

function describeSigner({ key, pinned, signedAt }: NonNullable<AuditReport['signer']>): string {
  const trust = pinned
    ? 'a key that you named'
    : 'which was not pinned: anyone can make a key, so name the one that you trust with --signer';
  return `Signed at ${localTime(signedAt)} by ${key}, ${trust}.`;
}

export function describeAudit(report: AuditReport): string {
  const { ok, faults, mission, signer, commits, artefacts, passes, results, reruns } = report;
  if (!ok || !mission || !signer) {
    const all = faults.map(({ kind, message, position }) =>
      oneLine(`[${kind}] ${position === undefined ? '' : `Position ${position}: `}${message}`, 500),
    );
    const failed = (reruns ?? []).filter(({ recorded, passed }) => recorded && !passed);
    return lines(
      'The audit FAILED.',
      section('Faults', firstFew(all, SHOWN, MORE)),
      section('Checks', failed.map(describeRerun)),
    );
  }
  const { id, goal, status, origin } = mission;
  const published = results.map(
    ({ position, verification }) => `Position ${position}: ${VERIFICATION[verification]}`,
  );
  return lines(
    'The audit passed.',
    oneLine(`Mission ${id}, ${status}: ${goal}`, 200),
    origin?.kind === 'fork' && oneLine(`Forked from ${origin.mission} at position ${origin.position}.`),
    `${count(commits, 'commit')} and ${count(artefacts, 'artefact')} have their hashes.`,
    describeSigner(signer),
    section('Passes', firstFew(passes.map(describePass), SHOWN, MORE)),
    section('Results', firstFew(published, SHOWN, MORE)) || 'It has no result.',
    reruns &&
      (section('Checks, run again', firstFew(reruns.map(describeRerun), SHOWN, MORE)) ||
        'It has no check to run again.'),
  );
}
