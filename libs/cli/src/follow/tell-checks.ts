import type { CheckResult, Review } from '#client';
import { describeOutcome, excerptOf, remarksOn } from '../text/describe-checks.js';
import { hanging, lines, oneLine } from '../text/layout.js';

export type Said = { text: string; tone?: 'green' | 'red' | 'yellow' | 'cyan' } | undefined;

export function describeBaseline(checks: CheckResult[], mission: string): Said {
  const details = checks.flatMap((check) => [
    `${oneLine(check.name, 160)}: ${describeOutcome(check)}`,
    ...excerptOf(check.fault ?? ''),
    ...remarksOn(check, mission),
  ]);
  const told = (title: string) => hanging('', lines(`Baseline: ${title}`, ...details));
  if (checks.some(({ fault }) => fault)) return { text: told('the environment is broken'), tone: 'red' };
  if (checks.some(({ passed }) => !passed))
    return { text: told('some checks fail before any change'), tone: 'yellow' };
  return { text: told(checks.length > 0 ? 'the checks pass before any change' : 'the setup works') };
}

/** Its summary names any check that a broken environment kept from running. */
export function describeReview(
  { task, attempt, outcome, summary, override, checkResults, panel }: Review,
  mission: string,
): Said {
  const subject = task === null ? 'The deliverable' : `Task ${task}, attempt ${attempt},`;
  if (outcome === 'void') return undefined;
  const remarks = checkResults.flatMap((check) => remarksOn(check, mission));
  if (outcome === 'passed') {
    const by = override
      ? `by override of ${override.by}`
      : `verified by ${panel.map(({ agent }) => agent).join(' and ')}`;
    return { text: hanging('', lines(`${subject} passed: ${by}`, ...remarks)), tone: 'green' };
  }
  const excerpt = excerptOf(checkResults.find(({ passed }) => !passed)?.output ?? '');
  return {
    text: hanging(`${subject} was ${outcome ?? 'reopened'}. `, lines(summary, ...excerpt, ...remarks)),
    tone: outcome === 'rejected' ? 'red' : 'yellow',
  };
}
