import { rm } from 'node:fs/promises';
import { runUtility } from './run-program.js';

/** Also removes folders that a command made read-only, as Go does with its module cache. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true });
  await remove().catch(async () => {
    await runUtility('chmod', '-R', 'u+rwX', folder).catch(() => undefined);
    await remove();
  });
}
