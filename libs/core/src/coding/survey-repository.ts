import { filesToSurvey, surveyOf, type SnapshotId, type Survey } from '#domain';
import type { Workspaces } from '../ports/workspaces.js';

const MAX_BYTES = 1024 * 1024;

/** Reads a few files of a snapshot's root. It checks nothing out, and runs nothing of the project's. */
export async function surveyRepository(
  workspaces: Pick<Workspaces, 'filesIn' | 'fileIn'>,
  ownerId: string,
  snapshot: SnapshotId,
): Promise<Survey> {
  const paths = await workspaces.filesIn(ownerId, snapshot);
  const textOf = async (path: string) =>
    new TextDecoder().decode((await workspaces.fileIn(ownerId, snapshot, path))?.subarray(0, MAX_BYTES));
  const texts = new Map<string, string>();
  for (const path of filesToSurvey(paths)) {
    const text = await textOf(path);
    // A link reads as its target's name, and AGENTS.md is often a link to a file for some other tool.
    const target = text.replace(/^\.\//, '');
    texts.set(path, paths.includes(target) ? await textOf(target) : text);
  }
  return surveyOf(paths, texts);
}
