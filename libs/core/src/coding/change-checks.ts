import { lostTests, riskyChanges, testChanges } from '#domain';
import type { BuiltInCheck, CheckSubject } from '../built-in-check.js';

/** Enough to show the assertion, or the section of a manifest, that a changed line is part of. */
const CONTEXT_LINES = 30;

const diffOf = ({ mission, review, workspaces }: CheckSubject) =>
  workspaces.diff(mission.id, review.base, review.snapshot, undefined, CONTEXT_LINES);

const summary = (flags: string[], otherwise: string) =>
  flags.length > 0 ? `For the Reviewers to judge:\n${flags.join('\n')}` : otherwise;

/** `@tests` flags what a submission does to the tests. With `--strict`, a deleted or skipped test fails it. */
export const testsCheck: BuiltInCheck = async (args, subject) => {
  if (args.some((arg) => arg !== '--strict'))
    return { passed: false, output: 'Write this check as `@tests` or `@tests --strict`.' };
  const { mission, review, workspaces } = subject;
  const diff = await diffOf(subject);
  const changed = await workspaces.changedFiles(mission.id, review.base, review.snapshot);
  const flags = testChanges(diff, changed);
  const lost = args.length > 0 ? lostTests(diff, changed) : [];
  if (lost.length === 0)
    return { passed: true, output: summary(flags, 'No sign of a weakened test was found.'), flags };
  const advice =
    'Every test must still run, under its name. Put these back and make them pass. ' +
    'If one is wrong or cannot pass, report that you are blocked, and say why.';
  return { passed: false, output: `${lost.join('\n')}\n${advice}`, flags };
};

/** `@risks` flags dependencies, permissions, shell calls and secrets that a submission adds. */
export const risksCheck: BuiltInCheck = async (args, subject) => {
  if (args.length > 0) return { passed: false, output: 'Write this check as `@risks`, with no arguments.' };
  const flags = riskyChanges(await diffOf(subject));
  return { passed: true, output: summary(flags, 'No sign of a risky change was found.'), flags };
};
