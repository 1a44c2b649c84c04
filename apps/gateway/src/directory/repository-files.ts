import { FolderError, packFolder } from '#client';
import { loadDirectory, WorkspaceError, type Aggregates, type Workspaces } from '#core';
import { refuse, repositoryIn, type Repository, type SnapshotId } from '#domain';
import type { MissionInput } from '../schema/commands.js';

interface Source {
  path: string;
  defaults: Pick<Repository, 'setup' | 'checks' | 'protect'>;
}

export async function repositoryOf(input: MissionInput, aggregates: Aggregates): Promise<Source | undefined> {
  if (input.repository === undefined) return undefined;
  if (input.snapshot !== undefined) refuse('invalid', 'Give either snapshot or repository, not both.');
  const { path, setup, checks, protect } = repositoryIn(await loadDirectory(aggregates), input.repository);
  return { path, defaults: { setup, checks, protect } };
}

/** Takes the same files as the CLI's `--dir`, and only reads the folder. */
export async function importFolder(
  path: string,
  mission: string,
  workspaces: Workspaces,
): Promise<SnapshotId> {
  try {
    return await workspaces.importArchive(mission, await packFolder(path));
  } catch (error) {
    if (error instanceof FolderError || error instanceof WorkspaceError)
      refuse('invalid', `repository: ${error.message}`);
    throw error;
  }
}
