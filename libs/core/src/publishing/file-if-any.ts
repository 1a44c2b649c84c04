import { type Workspace, WorkspaceError } from '../ports/workspaces.js';

/** Undefined where the workspace has no such file, or the path leads out of it. */
export async function fileIfAny(workspace: Workspace, path: string): Promise<Uint8Array | undefined> {
  try {
    return await workspace.readFile(path);
  } catch (error) {
    if (error instanceof WorkspaceError && (error.code === 'notFound' || error.code === 'path'))
      return undefined;
    throw error;
  }
}
