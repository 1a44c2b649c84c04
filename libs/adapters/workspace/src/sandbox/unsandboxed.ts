import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { CommandResult } from '#core';
import type { Settings } from '../disk/run-program.js';
import { commandEnvironment } from './command-environment.js';
import type { Sandbox, SandboxJob } from './sandbox.js';
import { kill, superviseCommand, watchedShell } from './supervise-command.js';

function launch(job: SandboxJob, env: Settings): Promise<CommandResult> {
  return superviseCommand(job, {
    argv: watchedShell(job.command, '0'),
    // The ceiling keeps git from finding, and changing, a repository that holds MUSTERLOG_HOME.
    env: { ...env, GIT_CEILING_DIRECTORIES: job.folders.scratch },
    stopper: (child) => () => {
      if (child.pid) kill(-child.pid);
    },
  });
}

/** Runs commands with all of the user's rights. */
export function unsandboxed(env: Settings): Sandbox {
  return {
    hasFixedPaths: false,
    canLayer: () => Promise.resolve(false),
    async run(job) {
      const { relay } = job;
      const settings = commandEnvironment(env, job.folders);
      if (!relay) return launch(job, settings);
      const server = createServer((request, response) => relay.answer(request, response));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      try {
        // The machine's other users share this loopback, so the path is one that they cannot guess.
        const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${randomUUID()}`;
        return await launch(job, { ...settings, ...(await relay.announce(url)) });
      } finally {
        server.close().closeAllConnections();
      }
    },
  };
}
