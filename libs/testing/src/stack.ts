import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { execa, type Options } from 'execa';
import { type LaunchOptions, launchStack, listProcesses, logsFolder, stopStack } from '#launcher';
import { ROOT } from '#programs';
import { temporaryHome } from './stack-environment.js';

export type TestStack = Awaited<ReturnType<typeof startStack>>;

/** A whole stack in a temporary home. It has no model or other setting beyond those in `env`. */
export async function startStack(options: Pick<LaunchOptions, 'env' | 'workers' | 'only'> = {}) {
  const { home, remove, env: clean } = await temporaryHome();
  const settings = { ...clean, ...options.env };
  // Restarts are in the supervisor's log, and tests cause many.
  const launch = () => launchStack({ ...options, env: settings, report: () => undefined });
  const first = await launch().catch(async (error) => {
    await remove();
    throw error;
  });
  settings.MUSTERLOG_PORT = new URL(first.url).port;
  const env: NodeJS.ProcessEnv = { ...settings, ...first.servers };

  return {
    home,
    /** The gateway's origin. It and the token stay the same across `restart`. */
    url: first.url,
    token: first.token,
    /** The stack's settings, with its servers' addresses, which change on `restart`. */
    env,

    /** Runs the real CLI on this home. A non-zero exit is a result, not an error. */
    async cli(
      args: string[],
      more: Pick<Options, 'cwd' | 'env' | 'input' | 'timeout' | 'cancelSignal'> = {},
    ) {
      const { exitCode, stdout, stderr } = await execa(
        process.execPath,
        [path.join(ROOT, 'bin/musterlog.js'), ...args],
        { input: '', ...more, env: { ...settings, ...more.env }, extendEnv: false, reject: false },
      );
      return { exitCode, stdout, stderr };
    },

    ps: () => listProcesses(settings),

    /** Stops every process and starts again on the same data. */
    async restart(whileDown?: () => Promise<unknown>) {
      await stopStack(settings);
      await whileDown?.();
      Object.assign(env, (await launch()).servers);
    },

    /** The named process's log, or else all of them, each under a heading. */
    async logs(name?: string) {
      const read = (file: string) => readFile(path.join(logsFolder(home), file), 'utf8');
      if (name) return read(`${name}.log`);
      const files = (await readdir(logsFolder(home))).filter((file) => file.endsWith('.log'));
      return (await Promise.all(files.map(async (file) => `==> ${file}\n${await read(file)}`))).join('\n');
    },

    async stop() {
      await stopStack(settings);
      await remove();
    },
  };
}
