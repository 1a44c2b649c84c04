import { spawn } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '#programs';
import { homeFolder, logsFolder } from '../home.js';
import { LaunchError } from '../launch-error.js';
import { clearOrphans } from '../running-stack.js';
import type { ReadyStack, StackPlan, SupervisorMessage } from './protocol.js';

export interface StackControl {
  /** Resolves once no process of the stack is left. */
  stop: () => Promise<void>;
  /** Resolves when the stack has stopped for any reason, with the failure if nobody asked it to. */
  ended: Promise<LaunchError | undefined>;
}

export interface SupervisorProcess extends StackControl {
  /** If the stack cannot start, this rejects once no process of it is left. */
  ready: Promise<ReadyStack>;
}

export function spawnSupervisor(
  plan: StackPlan,
  env: NodeJS.ProcessEnv,
  report: (line: string) => void,
): SupervisorProcess {
  const home = homeFolder(env);
  // In a session of its own, so that a terminal's signals reach it only by way of this process.
  const child = spawn(process.execPath, [path.join(ROOT, 'dist/libs/launcher/src/supervisor/main.js')], {
    env,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const ready = Promise.withResolvers<ReadyStack>();
  const closed = Promise.withResolvers<unknown>();
  let failure: LaunchError | undefined;
  let stderr = '';

  function letGo() {
    child.stderr?.destroy();
    if (child.connected) child.disconnect();
    child.unref();
    child.once('exit', closed.resolve); // Node emits no 'close' once this side has disconnected.
  }

  child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  child.on('error', (error) => (failure = new LaunchError('failed', error.message)));
  child.once('close', closed.resolve);
  child.on('message', (message: SupervisorMessage) => {
    if (message.type === 'notice') report(message.line);
    else if (message.type === 'failed') failure = new LaunchError(message.code, message.message);
    else {
      if (plan.detach) letGo();
      ready.resolve(message.stack);
    }
  });
  child.send(plan, () => undefined); // If it cannot be sent, the supervisor's end says why.

  const ended = closed.promise.then(async () => {
    if (failure || child.exitCode === 0 || child.signalCode === 'SIGTERM') return failure;
    await clearOrphans(home);
    const how = child.signalCode ?? `exit code ${String(child.exitCode)}`;
    return new LaunchError(
      'failed',
      `The supervisor died (${how}). See ${logsFolder(home)}.\n${stderr}`.trim(),
    );
  });
  ended.then(
    (error) =>
      ready.reject(error ?? new LaunchError('interrupted', 'The stack was stopped before it was ready.')),
    ready.reject,
  );

  return {
    ready: ready.promise,
    ended,
    async stop() {
      child.ref();
      child.kill('SIGTERM');
      await ended;
    },
  };
}
