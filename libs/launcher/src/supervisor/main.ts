// The supervisor's process. It is tied to its launcher by the IPC channel, so a launcher that dies in any way
// takes the stack with it, unless the stack was detached.
import { once } from 'node:events';
import path from 'node:path';
import { messageOf, STOP_SIGNALS } from '#programs';
import { claimHome } from '../claim-home.js';
import { homeFolder, logsFolder } from '../home.js';
import { LaunchError } from '../launch-error.js';
import { LogFile } from './log-file.js';
import type { StackPlan, SupervisorMessage } from './protocol.js';
import { Supervisor } from './supervisor.js';

const home = homeFolder(process.env);
const log = new LogFile(path.join(logsFolder(home), 'supervisor.log'));

/** Resolves when the message is sent, or cannot be because the launcher has gone. */
function send(message: SupervisorMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, undefined, undefined, resolve));
}

function record(line: string): void {
  log.write(`${new Date().toISOString()} ${line}\n`);
}

function notice(line: string): void {
  record(line);
  void send({ type: 'notice', line });
}

async function supervise(): Promise<void> {
  const stopAsked = Promise.withResolvers<undefined>();
  const askToStop = () => stopAsked.resolve(undefined);
  for (const signal of STOP_SIGNALS) process.on(signal, askToStop);
  process.on('disconnect', askToStop);
  process.on('uncaughtException', stopAsked.reject);

  const [plan] = (await once(process, 'message')) as [StackPlan];
  const claim = await claimHome(home);
  if ('running' in claim) {
    const where = claim.running.address ? ` at ${claim.running.address.url}` : '';
    throw new LaunchError('already-running', `Musterlog is already running${where} for ${home}.`);
  }
  const supervisor = new Supervisor(home, process.env, notice);
  try {
    const stack = await Promise.race([stopAsked.promise, supervisor.start(plan)]);
    if (!stack) return;
    if (plan.detach) process.off('disconnect', askToStop);
    record(`ready ${stack.url}`);
    await send({ type: 'ready', stack });
    await stopAsked.promise;
  } finally {
    await supervisor.stop();
    record('stopped');
    claim.release();
  }
}

try {
  await supervise();
  process.exit(0);
} catch (error) {
  record(messageOf(error));
  await send({
    type: 'failed',
    code: error instanceof LaunchError ? error.code : 'failed',
    message: messageOf(error),
  });
  process.exit(1);
}
