import type { CheckResult } from '#client';
import { count, oneLine } from './layout.js';

const EDGE_LINES = 4;
const NAMED_FAILURES = 5;

/** Test runners put what matters at the start or at the end. */
export function excerptOf(output: string): string[] {
  const all = output.split('\n').filter((line) => line.trim() !== '');
  const kept =
    all.length > 2 * EDGE_LINES + 1 ? [...all.slice(0, EDGE_LINES), '…', ...all.slice(-EDGE_LINES)] : all;
  return kept.map((line) => `| ${oneLine(line, 160)}`);
}

export function describeOutcome({ passed, fault, flags }: CheckResult): string {
  const outcome = passed ? 'passed' : fault ? 'could not run' : 'failed';
  return flags?.length ? `${outcome}, with ${count(flags.length, 'flag')}` : outcome;
}

/** What a person should know of a check beside its outcome, a line for each thing. */
export function remarksOn({ name, passed, flags, failures, log }: CheckResult, mission: string): string[] {
  const failing = failures ?? [];
  const more = failing.length > NAMED_FAILURES ? `; and ${failing.length - NAMED_FAILURES} more` : '';
  return [
    ...(flags ?? []).map((flag) => oneLine(`Flagged by ${name}: ${flag}`, 400)),
    ...(failing.length > 0
      ? [`Failing: ${oneLine(failing.slice(0, NAMED_FAILURES).join('; '), 400)}${more}`]
      : []),
    ...(log !== null && !passed ? [`The whole output: musterlog log ${mission} ${log}`] : []),
  ];
}
