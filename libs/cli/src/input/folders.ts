import { realpath } from 'node:fs/promises';
import { checkOutFolder, packFolder } from '#client';
import { UsageError } from '../failures.js';

/** Refuses now what would otherwise be refused after a stack has started, or after the mission has been paid for. */
export async function checkFolders({ dir, out }: { dir?: string; out?: string }): Promise<void> {
  if (dir !== undefined) (await packFolder(dir)).destroy();
  if (out === undefined) return;
  if (dir !== undefined && (await realpath(dir)) === (await realpath(out).catch(() => undefined))) {
    throw new UsageError(
      '--out is the same folder as --dir. A mission never changes your folder, so name a new one.',
    );
  }
  await checkOutFolder(out);
}
