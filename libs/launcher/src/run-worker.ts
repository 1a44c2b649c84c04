import path from 'node:path';
import { handOver, messageOf, programsNeeded, providePrograms, ROOT } from '#programs';
import { LaunchError } from './launch-error.js';

/** Runs one worker for a stack that is elsewhere, as if it were this process. It needs NATS and no other server. */
export async function runWorker(settings: NodeJS.ProcessEnv): Promise<void> {
  if (!settings.NATS_URL?.trim()) {
    throw new LaunchError(
      'bad-setting',
      "Set NATS_URL to the stack's NATS. For a stack on this machine, list the pools in MUSTERLOG_POOLS before `musterlog up`.",
    );
  }
  const programs = programsNeeded({}).filter(({ replacedBy }) => !replacedBy);
  const env = await providePrograms(programs, settings).catch((error: unknown) => {
    throw new LaunchError('failed', messageOf(error));
  });
  await handOver(process.execPath, [path.join(ROOT, 'dist/apps/worker/src/main.js')], { env });
}
