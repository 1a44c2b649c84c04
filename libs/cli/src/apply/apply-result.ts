import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { CommandFailure, UsageError } from '../failures.js';
import { branchName, commitMessage, MARK } from './commit-text.js';
import { conflictIn, gitIn, listed, type Git } from './git.js';
import { patchedTree, type Repository } from './patched-tree.js';

export interface ApplyOptions {
  /** The folder that the mission was given: a repository, or a folder in one. */
  directory: string;
  /** As `Workspaces.patch` makes it. */
  patch: Uint8Array;
  /** Any text. It is made into a name that git takes. */
  branch: string;
  message: string;
  /** Whether to merge the new branch into the current one. */
  merge: boolean;
  /** Stops short of any change, with the outcome `possible`. */
  dryRun?: boolean;
}

export type Applied =
  /** The patch is empty, or the current branch has all of it. Nothing was changed. */
  | { outcome: 'empty' | 'alreadyApplied' }
  | { outcome: 'possible'; into: string }
  /** `alreadyOnBranch`: an earlier run made the branch, and nothing was changed. */
  | { outcome: 'branched' | 'alreadyOnBranch'; branch: string; commit: string }
  | { outcome: 'merged'; branch: string; commit: string; into: string };

async function openRepository(directory: string): Promise<Repository> {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${directory} is not a folder.`);
  const here = gitIn(directory);
  const top = await here(['rev-parse', '--show-toplevel'], { accept: [128] });
  if (!top.ok)
    throw new UsageError(`${directory} is not in a git repository that can be used: ${top.stderr}`);
  const prefix = (await here(['rev-parse', '--show-prefix'])).text;
  if (prefix && (await here(['check-ignore', '--quiet', '.'], { accept: [1] })).ok)
    throw new UsageError(`${directory} is ignored by the repository around it, and so is no part of that.`);
  const git = gitIn(top.text);

  const status = await git([
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=normal',
    '--ignore-submodules=none',
  ]);
  // Git only warns of a folder that it may not read.
  if (status.stderr.includes('could not open directory'))
    throw new CommandFailure(
      `git status could not read all of ${top.text}, so nothing was applied: ${status.stderr}`,
    );
  if (status.records.length > 0) {
    const files = listed(status.records.map((record) => record.slice('XY '.length)));
    throw new CommandFailure(
      `Nothing was applied, because ${top.text} has uncommitted work. Commit or stash it:${files}`,
    );
  }
  const head = await git(['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'], { accept: [1] });
  if (!head.ok) throw new UsageError(`${top.text} has no commit yet. Make one first.`);
  return { git, root: top.text, prefix, head: head.text };
}

/** The user's identity or, where git has none, Musterlog's. */
async function commitTree(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const env: Record<string, string> = {};
  for (const role of ['GIT_AUTHOR', 'GIT_COMMITTER']) {
    if ((await git(['-c', 'user.useConfigOnly=true', 'var', `${role}_IDENT`], { accept: [128] })).ok)
      continue;
    env[`${role}_NAME`] = 'Musterlog';
    env[`${role}_EMAIL`] = 'musterlog@localhost';
  }
  const args = [
    '-c',
    'i18n.commitEncoding=UTF-8',
    'commit-tree',
    tree,
    ...parents.flatMap((id) => ['-p', id]),
  ];
  return (await git(args, { input: message, env })).text;
}

/** The merge is worked out apart from the working tree, which then moves to it in one step or not at all. */
async function mergeCommit({ git, head }: Repository, commit: string, branch: string): Promise<void> {
  let target = commit;
  if (!(await git(['merge-base', '--is-ancestor', head, commit], { accept: [1] })).ok) {
    const flags = ['--write-tree', '--name-only', '--no-messages', '-z'];
    const { ok, records } = await git(['merge-tree', ...flags, head, commit], { accept: [1] });
    const [tree = '', ...conflicts] = records;
    if (!ok) throw conflictIn(conflicts);
    target = await commitTree(git, tree, [head, commit], `Merge branch '${branch}'\n`);
  }
  await git([
    'merge',
    '--ff-only',
    '--no-squash',
    '--no-autostash',
    '--no-overwrite-ignore',
    '--quiet',
    target,
  ]);
}

/**
 * Commits a mission's result on a new branch of the user's repository. Only `merge` changes their working
 * tree and index. A refusal, as a `UsageError` or a `CommandFailure`, leaves the repository as it was.
 */
export async function applyResult({
  directory,
  patch,
  message,
  merge,
  dryRun,
  ...given
}: ApplyOptions): Promise<Applied> {
  if (patch.length === 0) return { outcome: 'empty' };
  const repository = await openRepository(directory);
  const { git, head, prefix } = repository;
  const mark = `${MARK} ${createHash('sha256').update(`${prefix}\0`).update(patch).digest('hex')}`;
  const holdsPatch = async (tip: string) =>
    (await git(['rev-list', '--max-count=1', '--fixed-strings', `--grep=${mark}`, tip, '--'])).text !== '';
  if (await holdsPatch(head)) return { outcome: 'alreadyApplied' };
  const into = (await git(['branch', '--show-current'])).text;
  if (merge && !into)
    throw new UsageError('HEAD is detached, so there is no branch to merge into. Switch to one.');

  const branch = branchName(given.branch);
  const ref = `refs/heads/${branch}`;
  const earlier = (await git(['rev-parse', '--quiet', '--verify', ref], { accept: [1] })).text;
  if (earlier && !(await holdsPatch(earlier)))
    throw new UsageError(`The branch ${branch} already exists, and holds other work. Name another.`);
  const tree = earlier ? undefined : await patchedTree(repository, patch);
  if (tree === (await git(['rev-parse', `${head}^{tree}`])).text) return { outcome: 'alreadyApplied' };
  if (dryRun) return { outcome: 'possible', into };

  const commit = tree ? await commitTree(git, tree, [head], commitMessage(message, mark)) : earlier;
  if (!earlier) await git(['update-ref', '-m', 'musterlog apply', ref, commit, '']);
  if (!merge) return { outcome: earlier ? 'alreadyOnBranch' : 'branched', branch, commit };

  try {
    await mergeCommit(repository, commit, branch);
  } catch (error) {
    if (!earlier) await git(['update-ref', '-d', ref, commit]);
    throw error;
  }
  return { outcome: 'merged', branch, commit, into };
}
