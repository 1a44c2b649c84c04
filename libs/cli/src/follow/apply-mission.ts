import path from 'node:path';
import { RefusalError, type ChangedFile, type Mission, type Missions, type Result } from '#client';
import { applyResult, type Applied } from '../apply/apply-result.js';
import { withExisting } from '../connect.js';
import { CommandFailure, EXIT, Interrupted } from '../failures.js';
import type { Output } from '../output.js';
import { count, indent, lines, table } from '../text/layout.js';
import { safeText } from '../text/safe-text.js';
import { dropTypeAhead } from './type-ahead.js';

export interface ApplyChoices {
  dir: string;
  branch?: string;
  merge: boolean;
  yes?: boolean;
  unverified?: boolean;
}

/** Nothing was changed, because the person said no, or because there was nobody to ask. */
type Outcome = Applied | { outcome: 'declined' | 'needsConfirmation' };

function resultToApply({ id, status, result }: Mission, { unverified }: ApplyChoices): Result {
  if (result && (status === 'delivered' || (status === 'answered' && unverified))) return result;
  throw new RefusalError(
    'conflict',
    status === 'answered'
      ? `Mission ${id} ended with a direct answer, which nobody verified. To apply it anyway, add --unverified.`
      : `Mission ${id} is ${status}, and only a delivered one can be applied. \`musterlog patch ${id}\` gives its verified work so far.`,
  );
}

/** Where no Verifier vouches for the result, or for a part of it. */
function cautionsAbout({ tasks }: Mission, { verification }: Result): string[] {
  const overridden = tasks.filter((task) => task.overridden).map(({ id }) => `Task ${id}`);
  if (verification === 'overridden') overridden.push('The result');
  return [
    ...(verification === 'unverified' ? ['The result is NOT verified: it is a direct answer.'] : []),
    ...overridden.map((subject) => `${subject} was passed by a person's override, in place of a Verifier.`),
  ];
}

async function fetchResult(missions: Missions, id: string, choices: ApplyChoices) {
  const mission = await missions.get(id);
  const result = resultToApply(mission, choices);
  // The patch comes last, so that its snapshot vouches for the list too.
  const files = await Array.fromAsync(missions.changedFiles(id));
  const { patch, snapshot } = await missions.patch(id);
  if (snapshot !== result.snapshot)
    throw new CommandFailure(`Mission ${id} has a new result since this command began. Run it again.`);
  return { result, files, patch, cautions: cautionsAbout(mission, result) };
}

function describeChange({ text }: Result, files: ChangedFile[]): string {
  return lines(
    `Description:\n${indent(text)}`,
    `The result changes ${count(files.length, 'file')}:`,
    indent(table(files.map(({ change, path }) => [change, path]))),
  );
}

async function confirm(out: Output, question: string): Promise<boolean> {
  const clack = await import('@clack/prompts');
  await dropTypeAhead();
  const answer = await clack.confirm({
    output: out.progress,
    message: safeText(question),
    initialValue: false,
  });
  if (typeof answer === 'symbol') throw new Interrupted();
  return answer;
}

function describeOutcome(done: Outcome): string {
  switch (done.outcome) {
    case 'empty':
      return 'The result changes no file, so there is nothing to apply.';
    case 'alreadyApplied':
      return 'The current branch has this result already. Nothing was changed.';
    case 'alreadyOnBranch':
      return `The branch ${done.branch} has this result already. Nothing was changed.`;
    case 'branched':
      return `The result is on the new branch ${done.branch}, as commit ${done.commit.slice(0, 12)}. It is not merged.`;
    case 'merged':
      return `Merged ${done.branch} into ${done.into}. The result is commit ${done.commit.slice(0, 12)}.`;
    case 'possible':
    case 'declined':
      return 'Nothing was changed.';
    case 'needsConfirmation':
      return 'Nothing was changed, since there is no terminal to ask on. To merge, add --yes. For a branch alone, add --no-merge.';
  }
}

/** Brings a mission's result into the user's repository, on their word. */
export async function applyMission(out: Output, id: string, choices: ApplyChoices): Promise<void> {
  const { dir, merge, yes, branch = `musterlog/${id}` } = choices;
  const directory = path.resolve(dir);
  const { result, files, patch, cautions } = await withExisting(out, 'mission', id, ({ client }) =>
    fetchResult(client.missions, id, choices),
  );
  const preview = lines(files.length > 0 && describeChange(result, files), ...cautions);
  if (preview) out.progress.write(`${safeText(preview)}\n`);

  /** Nobody is asked about a merge that cannot be made. The repository is looked at again after their answer. */
  async function decide(): Promise<Outcome> {
    const options = { directory, patch, branch, merge, message: result.text };
    const done = await applyResult({ ...options, dryRun: merge && !yes });
    if (done.outcome !== 'possible') return done;
    if (!out.interactive) return { outcome: 'needsConfirmation' };
    return (await confirm(out, `Merge it into ${done.into}, in ${directory}?`))
      ? applyResult(options)
      : { outcome: 'declined' };
  }
  const done = await decide();
  if (done.outcome === 'needsConfirmation') out.exitCode = EXIT.held;
  if (done.outcome === 'declined') out.exitCode = EXIT.failed;
  const { text: description, verification } = result;
  out.result({ id, ...done, description, verification, cautions, files }, describeOutcome(done));
}
