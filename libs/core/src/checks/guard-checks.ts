import picomatch from 'picomatch';
import { shorten, type ChangedFile, type CheckResult } from '#domain';
import type { CheckSubject } from '../built-in-check.js';
import { WorkspaceError, type Workspace } from '../ports/workspaces.js';

const resultOf = (name: string, faults: string[]): CheckResult => ({
  name,
  passed: faults.length === 0,
  output: shorten(faults.join('\n'), 12_000),
});

/** A glob that names a folder stands for all that is in it, and a path such as `app/[id].ts` for itself. */
function matcherOf(globs: string[]): (file: ChangedFile) => boolean {
  const plain = globs.map((glob) => glob.replace(/^(\/workspace\/|\.\/)|\/+$/g, '').replace(/^\.?$/, '**'));
  const matches = picomatch(
    plain.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
  return ({ path }) => matches(path) || plain.some((given) => `${path}/`.startsWith(`${given}/`));
}

async function withMarkers(workspace: Workspace, files: string[]): Promise<string[]> {
  const left: string[] = [];
  for (const file of files) {
    const content = await workspace.readFile(file).catch((error: unknown) => {
      // Deleting the file is one way to resolve its conflict.
      if (error instanceof WorkspaceError) return new Uint8Array();
      throw error;
    });
    if (/^(<{7}|>{7}) /m.test(new TextDecoder().decode(content))) left.push(file);
  }
  return left;
}

/** What holds for a submission whatever its checks are: protected files, its scope, and its conflicts. */
export async function guardChecks({
  mission,
  review,
  workspace,
  workspaces,
}: CheckSubject): Promise<CheckResult[]> {
  const { protect } = mission.spec;
  const { scope, conflicts, base, snapshot } = review;
  const changed =
    protect.length > 0 || scope ? await workspaces.changedFiles(mission.id, base, snapshot) : [];
  const results: CheckResult[] = [];
  if (protect.length > 0) {
    const faults = changed
      .filter(matcherOf(protect))
      .map(({ path, change }) => `${path} is protected, and was ${change}. Undo that.`);
    results.push(resultOf('Protected files unchanged', faults));
  }
  if (scope) {
    const isWithin = matcherOf(scope);
    const faults = changed
      .filter((file) => !isWithin(file) && !conflicts.includes(file.path))
      .map(
        ({ path, change }) =>
          `${path} is outside the task's scope, and was ${change}. Undo that, or report that you are blocked.`,
      );
    results.push(resultOf("Changes within the task's scope", faults));
  }
  if (conflicts.length > 0) {
    const left = await withMarkers(workspace, conflicts);
    results.push(
      resultOf(
        'No conflict markers',
        left.map((file) => `${file} still has conflict markers`),
      ),
    );
  }
  return results;
}
